package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/matchweb"
	"github.com/rejeu/rejeu/internal/match/node"
	"github.com/rejeu/rejeu/internal/match/playback"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/match/talk"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// Games are those that a server hosts.
func Games(more ...game.Rules) replay.Games {
	return replay.NewGames(append([]game.Rules{rts.Rules{}, draft.Rules{}, live.Rules{}}, more...)...)
}

// openGames may be watched and their replays served. The setups of a draft and of a stage hold the
// ratings that a career hides.
func openGames() replay.Games { return replay.NewGames(rts.Rules{}) }

func newBot(gameName, botName string) (game.Bot, error) {
	if gameName != (rts.Rules{}).Name() {
		return nil, fmt.Errorf("%s has no bot %.40q", gameName, botName)
	}
	if botName == tutorial.RaidersName {
		return new(tutorial.Raiders), nil
	}
	var seed game.Seed
	_, _ = rand.Read(seed[:]) // It never fails.
	return bot.New(botName, seed)
}

// RuntimeFlags are the settings of running matches.
type RuntimeFlags struct {
	Role     string `default:"all" enum:"all,hub,node,bus" group:"Cluster" help:"all, or one of: hub (players and SQL), node (matches), bus (NATS)."`
	BusFlags `embed:""`
	Capacity int `default:"1000" group:"Cluster" help:"Matches past which a node starts no new one (default: ${default})."`

	VoteAfter      time.Duration `default:"1m" group:"Dropped connections" help:"Absence after which the others may vote a player out (default: ${default})."`
	Allowance      time.Duration `default:"5m" group:"Dropped connections" help:"A player's total absence for one match (default: ${default})."`
	ForfeitAfter   time.Duration `default:"2m" group:"Dropped connections" help:"Absence that forfeits a match which does not pause (default: ${default})."`
	Grace          time.Duration `default:"30s" group:"Dropped connections" help:"Time after the start, or a server fault, in which no absence counts (default: ${default})."`
	VoidAfter      time.Duration `default:"1h" group:"Dropped connections" help:"Time with everyone gone that voids a match (default: ${default})."`
	Countdown      time.Duration `default:"3s" group:"Dropped connections" help:"Count before play resumes (default: ${default})."`
	SpectatorDelay time.Duration `default:"2m" help:"How far behind spectators watch a match between people (default: ${default})."`
	RestAfter      time.Duration `default:"15s" help:"How long a match with nobody at it stays in memory (default: ${default})."`
}

// isHub reports whether the process serves players, and so needs SQL and the pages.
func (f RuntimeFlags) isHub() bool  { return f.Role == "all" || f.Role == "hub" }
func (f RuntimeFlags) isNode() bool { return f.Role == "all" || f.Role == "node" }

func (f RuntimeFlags) check() error {
	switch {
	case f.Capacity < 1:
		return errors.New("--capacity must be at least 1")
	case min(f.VoteAfter, f.Grace, f.Countdown, f.SpectatorDelay, f.RestAfter) < 0:
		return errors.New("--vote-after, --grace, --countdown, --spectator-delay and --rest-after cannot be negative")
	case min(f.Allowance, f.ForfeitAfter, f.VoidAfter) <= 0:
		return errors.New("--allowance, --forfeit-after and --void-after must be above zero")
	}
	return f.BusFlags.check(f.Role)
}

type runtimeParts struct {
	Bus *bus.Bus
	// Hub and Node are nil in a process without that role.
	Hub     *hub.Hub
	Node    *node.Node
	Metrics *prometheus.Registry

	spare *spare.Pool
}

func (a *App) wireRuntime(ctx context.Context) error {
	if err := a.Config.check(); err != nil {
		return err
	}
	a.wireMetrics()
	if err := a.wireBus(ctx); err != nil || a.Config.Role == "bus" {
		return err
	}
	journals, err := a.openJournals(ctx)
	if err != nil {
		return err
	}
	roster, err := link.NewRoster(a.Bus, a.Config.Role+"-"+store.NewID()[:8])
	if err != nil {
		return err
	}
	a.Go("heartbeat", roster.Run)
	a.Log = a.Log.With("process", roster.Self)
	a.spare = spare.New(spare.Host)
	a.Metrics.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{
		Name: "rejeu_spare_seconds_total", Help: "Processor time given to fast matches and to replays.",
	}, func() float64 { return a.spare.Usage().Spare.Seconds() }))
	if a.Config.isNode() {
		if err := a.wireNode(journals, roster); err != nil {
			return err
		}
	}
	if a.Config.isHub() {
		return a.wireHub(journals, roster)
	}
	return nil
}

func (a *App) wireNode(journals *journal.Store, roster *link.Roster) (err error) {
	if a.Node, err = node.Start(node.Config{
		Bus: a.Bus, Journals: journals, Roster: roster, Games: Games(a.MoreGames...), Bots: newBot, BotPeriod: bot.Period,
		Clock: a.Clock, Log: a.Log, Metrics: a.Metrics, Spare: a.spare, Capacity: a.Config.Capacity, RestAfter: a.Config.RestAfter,
		Alone: a.Config.NATS == "" && a.Config.BusAddr == "",
	}); err != nil {
		return err
	}
	a.OnDrain(a.Node.Drain)
	a.OnClose(func() error { a.Node.Close(); return nil })
	return nil
}

func (a *App) wireHub(journals *journal.Store, roster *link.Roster) (err error) {
	flags, names := a.Config.RuntimeFlags, landmark.Builders{}
	if a.Hub, err = hub.New(hub.Config{
		DB: a.DB, Bus: a.Bus, Journals: journals, Roster: roster, Games: Games(a.MoreGames...), SetupNames: names,
		Clock: a.Clock, Log: a.Log, Metrics: a.Metrics,
		CheckBot: func(gameName, botName string) error {
			_, err := newBot(gameName, botName)
			return err
		},
		Delays: table.Delays{
			Vote: flags.VoteAfter, Allowance: flags.Allowance, Forfeit: flags.ForfeitAfter, Grace: flags.Grace,
			Void: flags.VoidAfter, Countdown: flags.Countdown, Spectators: flags.SpectatorDelay,
		},
	}); err != nil {
		return err
	}
	a.Go("hub", a.Hub.Run)
	a.Every("review of journals", hub.ReviewPeriod, a.Hub.ReviewJournals)
	a.Accounts.AddPersonalData(a.Hub.PersonalData())
	a.Accounts.OnBan(hub.ResignEverywhere)
	a.Accounts.OnRename(a.Hub.Renamed)
	a.Hub.OnSettle(talk.Settle)
	a.Accounts.AddPersonalData(account.PersonalData{Name: "matchMessages", Export: talk.Export})
	replays := playback.New(openGames(), func(ctx context.Context, id string) (*replay.Replay, error) {
		return archive.LoadNamed(ctx, a.DB, names, id)
	}, a.spare)
	a.OnClose(func() error { replays.Close(); return nil })
	matchweb.Mount(a.Router, matchweb.Services{
		DB: a.DB, Hub: a.Hub, Playback: replays, SetupNames: names, Open: openGames(), Clock: a.Clock,
		Talk: &talk.Service{DB: a.DB, Bus: a.Bus, Hub: a.Hub, Clock: a.Clock, Blocked: social.BlockedBy},
		Attend: func(ctx context.Context, match hub.Match, address string) {
			if match.Labels["tile"] != "" {
				// A database that cannot be written must not keep a player from their match.
				_ = world.Attend(ctx, a.DB, match.ID, address, a.Clock.Now())
			}
		},
	})
	return nil
}
