package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/presence"
)

// Options is any value that encodes to the JSON of a game's options.
type Options any

// View is a tournament as everyone sees it.
type View struct {
	Summary
	Revision     int               `json:"revision" doc:"Rises with every change."`
	Now          time.Time         `json:"now" doc:"The server's time, to count down with."`
	Options      Options           `json:"options"`
	RoundOptions []Options         `json:"roundOptions" doc:"Those of each round so far, where a round shares a map."`
	Entrants     []Entrant         `json:"entrants" doc:"In order of entry; from the start, in order of seed."`
	Pairings     []PairingView     `json:"pairings" doc:"By round, then by slot."`
	Standings    []Standing        `json:"standings" doc:"Best first."`
	Observers    []presence.Player `json:"observers" doc:"Those whom the organiser has named."`
	Acts         []Act             `json:"acts" doc:"What the organiser has done, oldest first."`
	You          Part              `json:"you"`
}

// PairingView is a pairing as everyone sees it.
type PairingView struct {
	Round    int          `json:"round" doc:"From 1."`
	Slot     int          `json:"slot" doc:"From 0. In a knockout, the winners of slots 2n and 2n+1 meet in slot n."`
	Entrants [2]int       `json:"entrants" doc:"Indexes of entrants, or -1 for none."`
	Players  []account.ID `json:"players" doc:"Those of the first entrant, then of the second. A bye has one entrant."`
	Match    *string      `json:"match" doc:"The match under way, or else the last that counts."`
	Winner   *account.ID  `json:"winner" doc:"The player, or a team's captain."`
	Result   Result       `json:"result,omitempty" enum:"first,second,draw,neither" doc:"Absent until it is decided."`
	Reason   Reason       `json:"reason,omitempty" enum:"played,bye,forfeit,seed,organiser"`
	Score    [2]float64   `json:"score" doc:"Matches won in the series, and half of those drawn."`
	Games    []GameView   `json:"games"`
	ReadyBy  time.Time    `json:"readyBy,omitzero" required:"false" doc:"Set while the next match awaits its players."`
}

// GameView is one match of a pairing.
type GameView struct {
	Game
	Replay bool `json:"replay" doc:"Whether the server has its replay."`
}

// Part is what the caller is to a tournament.
type Part struct {
	Organises bool   `json:"organises"`
	Observes  bool   `json:"observes"`
	Entrant   *int   `json:"entrant,omitempty" doc:"An index of entrants."`
	Race      string `json:"race,omitempty"`
	Code      string `json:"code,omitempty" doc:"Lets another player join the caller's team."`

	Pairing *PairingView `json:"pairing,omitempty" doc:"The caller's, in the present round."`
}

// Beside a round's number, Find takes these.
const (
	EveryRound   = 0
	PresentRound = -1
)

// Find shows a tournament to someone who has its link, with the pairings of one round or of all.
func (s *Service) Find(ctx context.Context, id string, viewer account.User, round int) (View, error) {
	shown, err := s.read(ctx, id)
	if err != nil {
		return View{}, err
	}
	t, view := shown.tournament, shown.view
	view.Now, view.You = s.clock.Now(), t.partOf(viewer)
	if number := view.You.Entrant; number != nil {
		if p := t.pairingOf(*number); p != nil {
			view.You.Pairing = &view.Pairings[countBefore(t.Pairings, p.Round)+p.Slot]
		}
	}
	if round == PresentRound {
		round = t.Round
	}
	if round != EveryRound {
		view.Pairings = view.Pairings[countBefore(t.Pairings, round):countBefore(t.Pairings, round+1)]
	}
	return view, nil
}

func (t *Tournament) partOf(viewer account.User) Part {
	part := Part{Organises: t.organisedBy(viewer), Observes: t.oversees(viewer.ID)}
	if number, player := t.find(viewer.ID); player != nil {
		part.Entrant, part.Race, part.Code, part.Observes = &number, player.Race, t.Entrants[number].Code, t.mayObserve(number)
	}
	return part
}

// view leaves the summary and the acts to the caller. Replays lists, in order, the matches that have one.
func (t *Tournament) view(replays []string) View {
	view := View{
		Revision: t.Revision, Options: t.Options, RoundOptions: []Options{}, Entrants: t.Entrants,
		Pairings: make([]PairingView, len(t.Pairings)), Standings: t.standings(), Observers: t.Observers,
	}
	for _, options := range t.RoundOptions {
		view.RoundOptions = append(view.RoundOptions, options)
	}
	for i := range t.Pairings {
		view.Pairings[i] = t.viewPairing(&t.Pairings[i], replays)
	}
	return view
}

func (t *Tournament) viewPairing(p *Pairing, replays []string) PairingView {
	view := PairingView{
		Round: p.Round, Slot: p.Slot, Entrants: p.Entrants, Players: []account.ID{},
		Result: p.Result, Reason: p.Reason, Score: p.score(), Games: []GameView{}, ReadyBy: p.ReadyBy,
	}
	for _, number := range p.Entrants {
		if number != nobody {
			view.Players = append(view.Players, t.Entrants[number].accounts()...)
		}
	}
	if winner := p.winner(); winner != nobody {
		view.Winner = new(t.Entrants[winner].captain())
	}
	for _, game := range p.Games {
		_, kept := slices.BinarySearch(replays, game.Match)
		view.Games = append(view.Games, GameView{Game: game, Replay: kept})
		if game.Result != Neither {
			view.Match = &game.Match
		}
	}
	return view
}
