package draft

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
)

// upcomingShown is how many turns a view looks ahead.
const upcomingShown = 12

// View is a side's view of a draft, whole or as a change. It says nothing of what the computer wants.
type View struct {
	// Picks follow the first From picks, which earlier views gave.
	From  int    `json:"from"`
	Picks []Pick `json:"picks"`
	Total int    `json:"total"`
	// Upcoming starts with the pick to make, and is empty once the draft is finished.
	Upcoming []Turn `json:"upcoming"`
	// Own is nil for an observer.
	Own *Own `json:"own,omitempty"`
}

// Turn is a pick to come.
type Turn struct {
	Number int `json:"number"`
	Round  int `json:"round"`
	Team   int `json:"team"`
}

// Own is the part of a view that concerns the side's team.
type Own struct {
	Team   int        `json:"team"`
	Left   pack.Cents `json:"left"`
	Places int        `json:"places"`
	// Reserve and Ceiling are those of the next pick, as the pool stands. Ceiling is nil for a first
	// pick, which is free, and for a full squad.
	Reserve   pack.Cents  `json:"reserve"`
	Ceiling   *pack.Cents `json:"ceiling"`
	Delegated bool        `json:"delegated"`
	// MayHurry is set when the side may have the staff make an awaited person's pick.
	MayHurry bool `json:"mayHurry,omitempty"`
	// Numbers are those of all the team's picks. Only a whole view has them.
	Numbers []int `json:"numbers,omitempty"`
	// Queue is nil in a change that leaves it as it was. It may name riders taken since.
	Queue []int `json:"queue,omitzero"`
}

type watcher struct {
	match   *match
	side    *side
	started bool
	picks   int
	queue   []int
}

func (m *match) Watch(side game.Side) game.Watcher {
	w := &watcher{match: m}
	if m.hasSide(side) {
		w.side = &m.sides[side]
	}
	return w
}

func (w *watcher) Next() game.View {
	view := w.view(!w.started)
	w.started, w.picks = true, len(w.match.signings)
	if w.side != nil {
		w.queue = w.side.queue
	}
	return view
}

func (w *watcher) Full() game.View { return w.view(true) }

func (w *watcher) view(whole bool) View {
	m := w.match
	view := View{Total: len(m.turns), Upcoming: make([]Turn, 0, upcomingShown)}
	if !whole {
		view.From = w.picks
	}
	view.Picks = m.picksFrom(view.From)
	for i := len(m.signings); i < len(m.turns) && len(view.Upcoming) < upcomingShown; i++ {
		view.Upcoming = append(view.Upcoming, Turn{Number: i + 1, Round: int(m.turns[i].round), Team: int(m.turns[i].team)})
	}
	if w.side != nil {
		view.Own = w.own(whole)
	}
	return view
}

func (w *watcher) own(whole bool) *Own {
	m, s := w.match, &w.match.squads[w.side.team]
	own := &Own{Team: w.side.team, Left: s.left, Places: s.places, Reserve: s.reserve(m.pool), Delegated: w.side.delegated}
	own.MayHurry = m.mayHurry(w.side)
	if s.size > 0 && s.places > 0 {
		own.Ceiling = new(s.ceiling(m.pool))
	}
	if whole || !slices.Equal(w.queue, w.side.queue) {
		own.Queue = append([]int{}, w.side.queue...)
	}
	if whole {
		for i, t := range m.turns {
			if int(t.team) == w.side.team {
				own.Numbers = append(own.Numbers, i+1)
			}
		}
	}
	return own
}
