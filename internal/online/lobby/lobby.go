// Package lobby gathers players for a match of Moat, and keeps them together for the next one.
package lobby

import (
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/presence"
)

const (
	// MaxMembers bounds the people in a lobby, and MaxPartners those who share a side.
	MaxMembers  = 16
	MaxPartners = 4
	// maxRemoved is how many removals a lobby remembers.
	maxRemoved = 100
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
	ID     string
	Public bool
	Terms
	// Members has the host first, then the others as they came.
	Members []Member
	// Match is empty between matches.
	Match  string
	Opened time.Time
	// FillBy is when a public lobby with an empty side is cancelled.
	FillBy time.Time
}

// Terms is the part of a lobby that is stored as JSON.
type Terms struct {
	Options  Options      `json:"options"`
	Sides    []Side       `json:"sides"`
	FreeText bool         `json:"freeText"`
	Removed  []account.ID `json:"removed"`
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
	Side       int               `json:"side"`
	Ready      bool              `json:"ready"`
	WantsRated bool              `json:"wantsRated"`
	Watching   protocol.Watching `json:"watching" enum:"closed,delayed,live" doc:"The most that the member lets spectators see of the next match."`
}

func (l *Lobby) host() *Member { return &l.Members[0] }

func (l *Lobby) member(id account.ID) *Member {
	for i := range l.Members {
		if l.Members[i].ID == id {
			return &l.Members[i]
		}
	}
	return nil
}

func (l *Lobby) memberIDs() []account.ID {
	ids := make([]account.ID, len(l.Members))
	for i, member := range l.Members {
		ids[i] = member.ID
	}
	return ids
}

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
	return l.empty(side) || l.Options.Shared && l.Sides[side].Bot == "" && len(l.players(side)) < MaxPartners
}

// freeSide is the side with room that has the fewest people.
func (l *Lobby) freeSide() (best int, found bool) {
	for side := range l.Sides {
		if l.hasRoom(side) && (!found || len(l.players(side)) < len(l.players(best))) {
			best, found = side, true
		}
	}
	return best, found && len(l.Members) < MaxMembers
}

func (l *Lobby) admits(id account.ID) error {
	_, room := l.freeSide()
	switch {
	case slices.Contains(l.Removed, id):
		return ErrUnwelcome
	case l.Match != "":
		return ErrPlaying
	case !room:
		return ErrFull
	}
	return nil
}

func (l *Lobby) join(user account.User) error {
	if err := l.admits(user.ID); err != nil {
		return err
	}
	side, _ := l.freeSide()
	l.Members = append(l.Members, Member{
		Player: presence.Player{ID: user.ID, Name: user.Name}, Guest: user.Guest, Bot: user.Bot, Side: side, Watching: protocol.Closed,
	})
	l.withdrawStakes()
	return nil
}

func (l *Lobby) leave(id account.ID) {
	if member := l.member(id); member != nil {
		side := member.Side
		l.Members = slices.DeleteFunc(l.Members, func(m Member) bool { return m.ID == id })
		l.tidy(side)
		l.withdrawStakes()
	}
}

// remove puts a player out for good.
func (l *Lobby) remove(id account.ID) error {
	if l.member(id) == nil || id == l.host().ID {
		return ErrNoMember
	}
	l.leave(id)
	l.Removed = append(l.Removed[max(0, len(l.Removed)+1-maxRemoved):], id)
	return nil
}

func (l *Lobby) promote(id account.ID) error {
	index := slices.IndexFunc(l.Members, func(m Member) bool { return m.ID == id })
	if index < 0 {
		return ErrNoMember
	}
	host := l.Members[index]
	l.Members = slices.Insert(slices.Delete(l.Members, index, index+1), 0, host)
	return nil
}

// move seats a member elsewhere. Their race follows them to an empty side.
func (l *Lobby) move(member *Member, side int) error {
	switch {
	case side < 0 || side >= len(l.Sides):
		return ErrNoSide
	case side == member.Side:
		return nil
	case !l.hasRoom(side):
		return ErrSideTaken
	}
	from := member.Side
	if l.empty(side) {
		l.Sides[side].Race = l.Sides[from].Race
	}
	member.Side = side
	l.tidy(from)
	l.withdrawStakes()
	return nil
}

func (l *Lobby) tidy(side int) {
	if l.empty(side) {
		l.Sides[side].Race = moat.RandomRace
	}
}

// withdrawStakes follows any change of teams: nobody is held to a rated match they did not agree to.
func (l *Lobby) withdrawStakes() {
	for i := range l.Members {
		l.Members[i].WantsRated = false
	}
}

// askAgain follows a change of terms, and the end of a match.
func (l *Lobby) askAgain() {
	for i := range l.Members {
		l.Members[i].Ready = false
	}
}

// wind starts a public lobby's time to fill whenever a side comes empty, and stops it when none is.
func (l *Lobby) wind(deadline time.Time) {
	switch {
	case !l.Public || l.Match != "" || l.emptySides() == 0:
		l.FillBy = time.Time{}
	case l.FillBy.IsZero():
		l.FillBy = deadline
	}
}
