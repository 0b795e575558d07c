// Package tournament runs a Swiss, a knockout or a round robin of any game, from entries to trophies.
//
// A Tournament's methods are the rules, and touch no database. The Service loads one, changes it and saves it,
// in one transaction.
package tournament

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/tournament/pairing"
)

const nobody = pairing.Nobody

// Status is how far a tournament has got.
type Status string

// Statuses.
const (
	Open     Status = "open"
	Running  Status = "running"
	Finished Status = "finished"
)

// Tournament is a tournament's state.
type Tournament struct {
	// ID is also the secret of an unlisted tournament's link.
	ID string
	// Game is a key of launch.Games.
	Game string
	// Organiser is empty once their account is deleted.
	Organiser account.ID
	Terms
	// Options are the game's own. RoundOptions replace them, by round, where a round shares a map.
	Options      json.RawMessage
	RoundOptions []json.RawMessage

	Status        Status
	Round, Rounds int
	// Entrants are in order of entry, and from the start in order of seed. An entrant's number is its index.
	Entrants []Entrant
	// Pairings are by round, then by slot.
	Pairings  []Pairing
	Observers []presence.Player

	Revision       int
	Created, Ended time.Time
	// Due is when time next changes something.
	Due time.Time
}

// State says whether an entrant still takes part. Losing in a knockout does not change it.
type State string

// States.
const (
	Active    State = "active"
	Withdrawn State = "withdrawn"
	// Absent is withdrawn by the server, for not being ready in time.
	Absent  State = "absent"
	Removed State = "removed"
)

// Entrant is a player or a team.
type Entrant struct {
	Team    string   `json:"team,omitempty" doc:"A team's name."`
	Players []Player `json:"players" doc:"The captain comes first. A deleted account is left out."`
	State   State    `json:"state" enum:"active,withdrawn,absent,removed"`
	Trophy  int      `json:"trophy,omitempty" doc:"The place, from 1 to 3, for which it has a trophy."`
	// Code lets a player join the team.
	Code string `json:"-"`
}

// Player is a person or a bot account who has entered.
type Player struct {
	presence.Player
	Bot       bool   `json:"bot" doc:"The account is played by a program."`
	CheckedIn bool   `json:"checkedIn"`
	Ready     bool   `json:"ready" doc:"For their next match."`
	Race      string `json:"-"`
}

// Result is how a match or a pairing ended. It is empty until then.
type Result string

// Results.
const (
	First  Result = "first"
	Second Result = "second"
	Draw   Result = "draw"
	// Neither is a pairing that both lost, or a match that does not count.
	Neither Result = "neither"
)

// Reason is what decided a pairing.
type Reason string

// Reasons.
const (
	ByPlay      Reason = "played"
	ByBye       Reason = "bye"
	ByForfeit   Reason = "forfeit"
	BySeed      Reason = "seed"
	ByOrganiser Reason = "organiser"
)

// Pairing is the meeting of two entrants in a round: one match, or a series.
type Pairing struct {
	Round, Slot int
	Entrants    pairing.Pair
	Games       []Game
	Result      Result
	Reason      Reason
	// ReadyBy is set while the next match awaits its players.
	ReadyBy time.Time
}

// Game is one match of a pairing.
type Game struct {
	Match  string `json:"match"`
	Result Result `json:"result,omitempty" enum:"first,second,draw,neither" doc:"Absent while it is played; neither if it does not count."`
	Paused bool   `json:"paused,omitempty" doc:"By the organiser or an admin."`
}

func (e *Entrant) accounts() []account.ID {
	ids := make([]account.ID, len(e.Players))
	for i, player := range e.Players {
		ids[i] = player.ID
	}
	return ids
}

// captain is empty once all the entrant's accounts are deleted.
func (e *Entrant) captain() account.ID {
	if len(e.Players) == 0 {
		return ""
	}
	return e.Players[0].ID
}

func (e *Entrant) ready() bool {
	return e.State == Active && !slices.ContainsFunc(e.Players, func(p Player) bool { return !p.Ready })
}

func (e *Entrant) clearReady() {
	for i := range e.Players {
		e.Players[i].Ready = false
	}
}

// find gives an account's entrant and its place in it, or nobody and nil.
func (t *Tournament) find(id account.ID) (number int, player *Player) {
	for number, entrant := range t.Entrants {
		for i := range entrant.Players {
			if entrant.Players[i].ID == id {
				return number, &entrant.Players[i]
			}
		}
	}
	return nobody, nil
}

func (t *Tournament) active(number int) bool {
	return number != nobody && t.Entrants[number].State == Active
}

// pairingsOf gives a round's pairings, which the caller may change.
func (t *Tournament) pairingsOf(round int) []Pairing {
	return t.Pairings[countBefore(t.Pairings, round):countBefore(t.Pairings, round+1)]
}

func countBefore(pairings []Pairing, round int) int {
	count, _ := slices.BinarySearchFunc(pairings, round, func(p Pairing, round int) int { return p.Round - round })
	return count
}

// pairingOf gives an entrant's pairing in the present round, or nil.
func (t *Tournament) pairingOf(number int) *Pairing {
	round := t.pairingsOf(t.Round)
	for i := range round {
		if slices.Contains(round[i].Entrants[:], number) {
			return &round[i]
		}
	}
	return nil
}

// eliminated reports whether an entrant has lost in a knockout.
func (t *Tournament) eliminated(number int) bool {
	if t.Format != Knockout || t.Status == Open {
		return false
	}
	p := t.pairingOf(number)
	return p == nil || p.Result != "" && p.winner() != number
}
