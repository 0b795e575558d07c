package lobby

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals of a start.
var (
	ErrNoOpponent = fault.Conflict("noOpponent", "a match needs two teams: wait for someone, or add a bot")
	ErrNotReady   = fault.Conflict("notReady", "{name} is not ready")
)

func (m *Member) eligible() error {
	return rating.Eligible(account.User{Name: m.Name, Guest: m.Guest, Bot: m.Bot})
}

// ratable gives the mode and the teams of a lobby that could play for points: accounts alone, one
// to a side, in two equal teams, for no tile.
func (l *Lobby) ratable() (mode rating.Mode, teams [2][]account.ID, ok bool) {
	if l.Options.Tile != nil || slices.ContainsFunc(l.Sides, func(side Side) bool { return side.Bot != "" }) {
		return "", teams, false
	}
	var numbers []int
	for _, member := range l.Members {
		number := l.Sides[member.Side].Team
		if !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
		team := slices.Index(numbers, number)
		if team >= len(teams) || member.eligible() != nil || len(l.players(member.Side)) > 1 {
			return "", teams, false
		}
		teams[team] = append(teams[team], member.ID)
	}
	mode, ok = rating.ModeOf(len(teams[0]))
	return mode, teams, ok && len(teams[0]) == len(teams[1])
}

func (l *Lobby) rated() bool {
	_, _, ok := l.ratable()
	return ok && !slices.ContainsFunc(l.Members, func(m Member) bool { return !m.WantsRated })
}

// watching is what spectators would see if the match started now.
func (l *Lobby) watching() protocol.Watching {
	seats := table.New(table.Settings{RealTime: true, Staked: l.Options.Tile != nil}, table.NormalSpeed, make([]table.Holder, len(l.Members)))
	for i, member := range l.Members {
		seats.Seats[i].Allow(member.Watching)
	}
	return seats.Watching()
}

// obstacle says why the match cannot start yet. Starting it is the host's way of being ready.
func (l *Lobby) obstacle() *fault.Error {
	teams := map[int]bool{}
	for index, side := range l.Sides {
		if !l.empty(index) {
			teams[side.Team] = true
		}
	}
	if len(teams) < 2 {
		return ErrNoOpponent
	}
	for _, member := range l.Members[1:] {
		if member.Away {
			return presence.ErrOffline.With("name", member.Name)
		}
		if !member.Ready {
			return ErrNotReady.With("name", member.Name)
		}
	}
	return nil
}

// plan leaves out the sides that stayed empty.
func (l *Lobby) plan() moat.Plan {
	plan := moat.Plan{
		Size: l.Options.Size, Tuning: l.Options.Tuning, Tile: l.Options.Tile, Private: !l.Public,
		// Labels go into the replay, so they say /lobbies/current and keep the lobby's link secret.
		Labels:   map[string]string{"mode": "lobby", "lobby": "current"},
		Watching: map[account.ID]protocol.Watching{},
	}
	for _, member := range l.Members {
		plan.Watching[member.ID] = member.Watching
	}
	switch {
	case l.Options.Tile != nil:
		plan.Labels["mode"] = "world"
	case l.rated():
		mode, _, _ := l.ratable()
		plan.Labels["rated"] = string(mode)
	case l.FreeText && len(l.Members) > 0:
		plan.Host = l.host().ID // among friends, with nothing at stake, the host may pause
	}
	for index, side := range l.Sides {
		if !l.empty(index) {
			plan.Sides = append(plan.Sides, moat.Side{Race: side.Race, Team: side.Team, Players: l.players(index), Bot: side.Bot})
		}
	}
	return plan
}

// Start lets the host begin the match, and gives its ID.
func (s *Service) Start(ctx context.Context, id string, host account.ID) (match string, err error) {
	err = s.asHost(ctx, id, host, func(tx *store.Tx, l *Lobby) error {
		if obstacle := l.obstacle(); obstacle != nil {
			return obstacle
		}
		mode, teams, _ := l.ratable()
		if l.Match, err = s.Launcher.Start(ctx, tx, l.plan()); err != nil {
			return err
		}
		if match = l.Match; l.rated() {
			return rating.Stake(ctx, tx, match, mode, teams)
		}
		return nil
	})
	return match, err
}

// Reopen brings a lobby back once its match has ended, in whatever way.
func (s *Service) Reopen(ctx context.Context, tx *store.Tx, match string) error {
	ids, err := store.All[string](ctx, tx, `SELECT id FROM lobbies WHERE match_id = $1`, match)
	if len(ids) == 0 {
		return err
	}
	return s.edit(ctx, tx, ids[0], func(l *Lobby) error {
		l.Match, l.Opened = "", s.Presence.Clock.Now()
		l.askAgain()
		// A consent is for one match, during which it may have been taken back.
		for i := range l.Members {
			l.Members[i].Watching = protocol.Closed
		}
		return nil
	})
}
