// Package lobby gathers players for a match of any game, and keeps them together for the next one.
package lobby

import (
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/presence"
)

const (
	// MaxMembers bounds the people who play in a lobby, and MaxPartners those who share a side.
	MaxMembers  = 16
	MaxPartners = 4
)

// Refusals about seats.
var (
	ErrUnknown   = fault.NotFound("unknownLobby", "this lobby is closed, or never existed")
	ErrFull      = fault.Conflict("lobbyFull", "the lobby is full")
	ErrPlaying   = fault.Conflict("lobbyPlaying", "this lobby's match is under way")
	ErrUnwelcome = fault.Forbidden("lobbyUnwelcome", "you cannot join this lobby")
	ErrNotMember = fault.Forbidden("notInLobby", "only the lobby's members can do that")
	ErrNotHost   = fault.Forbidden("notHost", "only the lobby's host can do that")
	ErrNoMember  = fault.NotFound("noSuchMember", "that player is not in this lobby")
	ErrNoSide    = fault.Invalid("noSuchSide", "this lobby has no such side")
	ErrSideTaken = fault.Conflict("sideTaken", "that side is taken")
)

// Lobby is a lobby's whole state. Its methods are the rules, and touch no database.
type Lobby struct {
	// ID is also the secret of a private lobby's link.
	ID string
	// Game is a key of launch.Games.
	Game   string
	Public bool
	Settings
	Members Roster[Member]
	// Match is empty between matches.
	Match  string
	Opened time.Time
	// FillBy is when a public lobby with an empty side is cancelled.
	FillBy time.Time
}

// Settings is the part of a lobby that is stored as JSON.
type Settings struct {
	Options  launch.Options `json:"options"`
	Sides    []Side         `json:"sides"`
	FreeText bool           `json:"freeText"`
	Removed  Removed        `json:"removed"`
	// TakesObservers lets members other than the host become observers.
	TakesObservers bool `json:"takesObservers"`
}

// Side is a place in the coming match, for people, for a bot, or still empty.
type Side struct {
	Team int    `json:"team" doc:"From 0."`
	Race string `json:"race" doc:"humans, elves, dwarves, demons or random."`
	Bot  string `json:"bot,omitempty"`
}

// Member is a person in a lobby.
type Member struct {
	presence.Player
	Guest      bool              `json:"guest"`
	Bot        bool              `json:"bot" doc:"The account is played by a program."`
	Away       bool              `json:"away"`
	Side       int               `json:"side" doc:"-1 for an observer."`
	Ready      bool              `json:"ready"`
	WantsRated bool              `json:"wantsRated"`
	Watching   protocol.Watching `json:"watching" enum:"closed,delayed,live" doc:"The most that the member lets spectators see of the next match."`
}

func newMember(user account.User, side int) Member {
	return Member{Player: presence.Player{ID: user.ID, Name: user.Name}, Guest: user.Guest, Bot: user.Bot, Side: side, Watching: protocol.Closed}
}

// AccountID implements Person.
func (m Member) AccountID() account.ID { return m.ID }

func (l *Lobby) host() *Member { return &l.Members[0] }

func (l *Lobby) players(side int) []account.ID {
	var players []account.ID
	for _, member := range l.Members {
		if member.Side == side {
			players = append(players, member.ID)
		}
	}
	return players
}

func (l *Lobby) empty(side int) bool { return l.Sides[side].Bot == "" && len(l.players(side)) == 0 }

func (l *Lobby) emptySides() (count int) {
	for side := range l.Sides {
		if l.empty(side) {
			count++
		}
	}
	return count
}

func (l *Lobby) hasRoom(side int) bool {
	return l.empty(side) || l.Options.Seating().Shared && l.Sides[side].Bot == "" && len(l.players(side)) < MaxPartners
}

// freeSide is the side with room that has the fewest people.
func (l *Lobby) freeSide() (best int, found bool) {
	for side := range l.Sides {
		if l.hasRoom(side) && (!found || len(l.players(side)) < len(l.players(best))) {
			best, found = side, true
		}
	}
	return best, found
}

func (l *Lobby) checkJoin(id account.ID) error {
	limit := MaxMembers + len(l.observers())
	if _, found := l.freeSide(); !found {
		limit = 0
	}
	err := l.Members.CheckJoin(id, l.Removed, limit)
	if l.Match != "" && !errors.Is(err, ErrUnwelcome) {
		return ErrPlaying
	}
	return err
}

func (l *Lobby) join(user account.User) error {
	if err := l.checkJoin(user.ID); err != nil {
		return err
	}
	side, _ := l.freeSide()
	l.Members = append(l.Members, newMember(user, side))
	l.clearWantsRated()
	return nil
}

func (l *Lobby) leave(id account.ID) {
	if member := l.Members.Find(id); member != nil {
		side := member.Side
		l.Members = slices.DeleteFunc(l.Members, func(m Member) bool { return m.ID == id })
		if side != Observing {
			l.resetIfEmpty(side)
			l.clearWantsRated()
		}
	}
}

// remove puts a player out for good.
func (l *Lobby) remove(id account.ID) error {
	err := l.Members.MarkRemoved(id, &l.Removed)
	if err == nil {
		l.leave(id)
	}
	return err
}

// move seats a member elsewhere. Their race follows them to an empty side.
func (l *Lobby) move(member *Member, side int) error {
	switch {
	case side == member.Side:
		return nil
	case side == Observing:
		return l.observe(member)
	case side < 0 || side >= len(l.Sides):
		return ErrNoSide
	case !l.hasRoom(side):
		return ErrSideTaken
	case member.observes() && len(l.seated()) >= MaxMembers:
		return ErrFull
	}
	from, wasEmpty := member.Side, l.empty(side)
	member.Side = side
	if from != Observing {
		if wasEmpty {
			l.Sides[side].Race = l.Sides[from].Race
		}
		l.resetIfEmpty(from)
	}
	l.clearWantsRated()
	return nil
}

func (l *Lobby) resetIfEmpty(side int) {
	if l.empty(side) {
		l.Sides[side].Race = launch.RandomRace
	}
}

// clearWantsRated is called at any change of teams, so that nobody plays a rated match that they did not agree to.
func (l *Lobby) clearWantsRated() {
	for i := range l.Members {
		l.Members[i].WantsRated = false
	}
}

// clearReady is called when the options or the sides change, and when a match ends.
func (l *Lobby) clearReady() {
	for i := range l.Members {
		l.Members[i].Ready = false
	}
}

// updateFillBy starts a public lobby's time to fill whenever a side comes empty, and stops it when none is.
func (l *Lobby) updateFillBy(deadline time.Time) {
	switch {
	case !l.Public || l.Match != "" || l.emptySides() == 0:
		l.FillBy = time.Time{}
	case l.FillBy.IsZero():
		l.FillBy = deadline
	}
}
