package lobby

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals of a start.
var (
	ErrNoOpponent = fault.Conflict("noOpponent", "a match needs two teams: wait for someone, or add a bot")
	ErrNoPlayer   = fault.Conflict("noPlayer", "a match needs at least one person in a seat")
	ErrNotReady   = fault.Conflict("notReady", "{name} is not ready")
)

func (m *Member) eligible() error {
	return rating.Eligible(account.User{Name: m.Name, Guest: m.Guest, Bot: m.Bot})
}

// ratable gives the mode and the teams of a lobby that could play for points: accounts alone, one
// to a side, in two equal teams, with nothing else at stake.
func (l *Lobby) ratable() (mode rating.Mode, teams [2][]account.ID, ok bool) {
	if l.Options.Staked() || slices.ContainsFunc(l.Sides, func(side Side) bool { return side.Bot != "" }) {
		return "", teams, false
	}
	var numbers []int
	for _, member := range l.seated() {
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
	size := len(teams[0])
	if size == 0 || size > len(rating.Modes) || size != len(teams[1]) {
		return "", teams, false
	}
	return rating.ModesOf(l.Game)[size-1], teams, true
}

func (l *Lobby) rated() bool {
	_, _, ok := l.ratable()
	return ok && !slices.ContainsFunc(l.seated(), func(m Member) bool { return !m.WantsRated })
}

// watching is what spectators would see if the match started now.
func (l *Lobby) watching() protocol.Watching {
	players := l.seated()
	seats := table.New(table.Settings{RealTime: true, Staked: l.Options.Staked()}, table.NormalSpeed, make([]table.Holder, len(players)))
	for i, member := range players {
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
	if len(l.seated()) == 0 {
		return ErrNoPlayer
	}
	for _, member := range l.Members[1:] {
		if member.observes() {
			continue
		}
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
func (l *Lobby) plan() launch.Plan {
	plan := launch.Plan{
		Options: l.Options, Private: !l.Public, FreeText: l.FreeText && len(l.Members) > 1,
		// Labels go into the replay, so they say /lobbies/current and keep the lobby's link secret.
		Labels:   map[string]string{"mode": "lobby", "lobby": "current"},
		Watching: map[account.ID]protocol.Watching{},
	}
	for _, member := range l.seated() {
		plan.Watching[member.ID] = member.Watching
	}
	if mode, _, _ := l.ratable(); l.rated() {
		plan.Labels["rated"] = string(mode)
	} else if l.FreeText && !l.Options.Staked() {
		// Among friends, with nothing at stake, the host may pause. One who observes leaves that to the longest-standing player.
		plan.Host = l.seated()[0].ID
	}
	for index, side := range l.Sides {
		if !l.empty(index) {
			plan.Sides = append(plan.Sides, launch.Side{Race: side.Race, Team: side.Team, Players: l.players(index), Bot: side.Bot})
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
		match, err = l.plan().Start(ctx, tx, s.Hub, s.Games[l.Game])
		l.Match = match
		if err != nil || !l.rated() {
			return err
		}
		mode, teams, _ := l.ratable()
		return rating.Stake(ctx, tx, match, mode, teams)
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
		l.Match, l.Opened = "", s.Clock.Now()
		l.clearReady()
		// A consent is for one match, during which it may have been taken back.
		for i := range l.Members {
			l.Members[i].Watching = protocol.Closed
		}
		return nil
	})
}
