package lobby

import (
	"slices"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online/launch"
)

// Refusals of a change of options or sides.
var (
	ErrLayout = fault.Invalid("lobbyLayout",
		"a lobby has 2 to {sides} sides, each for itself or in 2 to {teams} teams").With("sides", launch.MaxSides, "teams", launch.MaxTeams)
	ErrCrowded = fault.Conflict("lobbyCrowded", "that leaves no seat for some of the lobby's players")
	ErrNoTeam  = fault.Invalid("noSuchTeam", "this lobby has no such team")
)

// configure applies new options. People whose seat goes take another, ahead of any bot.
// After an error the lobby must be dropped.
func (l *Lobby) configure(options launch.Options) error {
	layout := options.Seating()
	if layout.Sides < 2 || layout.Sides > launch.MaxSides || layout.Teams < 0 || layout.Teams == 1 || layout.Teams > min(launch.MaxTeams, layout.Sides) {
		return ErrLayout
	}
	if options.Staked() && len(l.observers()) > 0 {
		return ErrStakeObserved
	}
	before, members := l.Sides, l.Members
	redeal := layout.Sides != len(before) || layout.Teams != l.Options.Seating().Teams
	l.Options, l.Sides, l.Members = options, slices.Repeat([]Side{{Race: launch.RandomRace}}, layout.Sides), nil
	copy(l.Sides, before)
	for side := range l.Sides {
		if layout.Teams == 0 {
			l.Sides[side].Team = side
		} else if redeal {
			l.Sides[side].Team = side % layout.Teams
		}
	}

	var unseated []*Member
	for i := range members {
		if side := members[i].Side; side == Observing || side < len(l.Sides) && l.hasRoom(side) {
			l.Members = append(l.Members, members[i])
		} else {
			unseated = append(unseated, &members[i])
		}
	}
	for _, member := range unseated {
		side, found := l.freeSide()
		if !found {
			side = slices.IndexFunc(l.Sides, func(s Side) bool { return s.Bot != "" })
			if side < 0 {
				return ErrCrowded
			}
			l.Sides[side].Bot = ""
		}
		if l.empty(side) {
			l.Sides[side].Race = before[member.Side].Race
		}
		member.Side = side
		l.Members = append(l.Members, *member)
	}
	l.Members = members
	l.clearReady()
	l.clearWantsRated()
	return nil
}

// SideChange is what the host changes about a side. Absent fields stay as they are.
type SideChange struct {
	Team *int    `json:"team,omitempty"`
	Bot  *string `json:"bot,omitempty" doc:"The name of a built-in bot, or empty to free the side."`
	Race *string `json:"race,omitempty" minLength:"1" doc:"A bot's race."`
}

func (l *Lobby) changeSide(index int, change SideChange) error {
	if index < 0 || index >= len(l.Sides) {
		return ErrNoSide
	}
	if (change.Bot != nil || change.Race != nil) && len(l.players(index)) > 0 {
		return ErrSideTaken
	}
	side := &l.Sides[index]
	if change.Team != nil {
		if *change.Team < 0 || *change.Team >= l.Options.Seating().Teams {
			return ErrNoTeam
		}
		side.Team = *change.Team
		l.clearWantsRated()
	}
	if change.Bot != nil {
		side.Bot = *change.Bot
	}
	if change.Race != nil {
		side.Race = *change.Race
	}
	l.resetIfEmpty(index)
	l.clearReady()
	return nil
}

func (l *Lobby) fillWithBots(bot string) {
	for side := range l.Sides {
		if l.empty(side) {
			l.Sides[side].Bot = bot
			l.clearReady()
		}
	}
}

// SeatChange is what a member changes about their own seat. Absent fields stay as they are.
type SeatChange struct {
	Side       *int               `json:"side,omitempty" doc:"-1 to observe, which asks everyone to get ready again."`
	Race       *string            `json:"race,omitempty" minLength:"1" doc:"humans, elves, dwarves, demons or random."`
	Ready      *bool              `json:"ready,omitempty"`
	WantsRated *bool              `json:"wantsRated,omitempty" doc:"Agrees to play for points. Any change of teams or options withdraws it."`
	Watching   *protocol.Watching `json:"watching,omitempty" enum:"closed,delayed,live" doc:"Agrees to spectators for the next match, with a delay or with none. The member who allows the least decides."`
}

func (l *Lobby) changeSeat(member *Member, change SeatChange) error {
	if change.Side != nil {
		if err := l.move(member, *change.Side); err != nil {
			return err
		}
	}
	if member.observes() && change != (SeatChange{Side: change.Side}) {
		return ErrObserving
	}
	if change.Race != nil {
		l.Sides[member.Side].Race = *change.Race
	}
	if change.Ready != nil {
		member.Ready = *change.Ready
	}
	if change.Watching != nil {
		member.Watching = *change.Watching
	}
	if change.WantsRated != nil {
		if err := member.eligible(); err != nil && *change.WantsRated {
			return err
		}
		member.WantsRated = *change.WantsRated
	}
	return nil
}
