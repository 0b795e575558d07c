package rts

import (
	"maps"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// watcher remembers what it last showed a viewer, and gives the difference.
type watcher struct {
	match *Match
	side  game.Side
	// team is nil for game.Everyone.
	team      *team
	changeLog *changeLog

	started                           bool
	groundRead, blowsRead, eventsRead int64
	standings                         []Standing
	shown                             shownSet
	room                              room
	// The rest serves the compact form.
	inLegs bool
	reused View
	stream compactStream
}

// Watch follows what a side knows, or with game.Everyone the whole match.
func (m *Match) Watch(viewer game.Side) game.Watcher { return m.newWatcher(viewer) }

func (m *Match) newWatcher(viewer game.Side) *watcher {
	w, log := &watcher{match: m, side: viewer}, &m.everyone
	if viewer != game.Everyone {
		w.team = &m.teams[m.sides[viewer].team]
		log = &w.team.changeLog
	}
	if *log == nil {
		*log = new(changeLog)
	}
	w.changeLog, w.standings = *log, make([]Standing, len(m.sides))
	return w
}

// Full gives a full *View of the present.
func (w *watcher) Full() game.View { return w.match.Watch(w.side).Next() }

// Next gives a *View of what changed since the last.
func (w *watcher) Next() game.View {
	view := new(View)
	w.fill(view)
	view.Moves, view.Health, view.Acts = view.Moves.clone(), view.Health.clone(), view.Acts.clone()
	w.room = room{}
	return view
}

// fill appends what changed to an empty view. Its Moves, Health and Acts hold until the next call.
func (w *watcher) fill(view *View) {
	view.Tick = w.match.tick
	if outcome := w.match.outcome; outcome != nil {
		view.Outcome = &game.Outcome{Winners: slices.Clone(outcome.Winners), Reason: outcome.Reason, Tick: outcome.Tick}
	}
	changed, whole := w.changeLog.ground.since(&w.groundRead)
	blows, _ := w.changeLog.blows.since(&w.blowsRead)
	events, _ := w.changeLog.events.since(&w.eventsRead)
	if w.started {
		for _, blow := range blows {
			view.Blows = append(view.Blows, int32(blow[0]), int32(blow[1]))
		}
		view.Events = append(view.Events, events...)
	} else {
		view.Opening = w.opening()
	}
	if w.started && whole {
		view.Ground = w.appendGround(view.Ground, changed)
	} else {
		view.Ground = w.allGround()
	}
	view.Earthworks = w.appendEarthworks(view.Earthworks, view.Ground)
	w.showEntities(view)
	view.Stones = w.appendStones(view.Stones)
	w.showStandings(view)
	w.started = true
}

func (w *watcher) opening() *Opening {
	m := w.match
	opening := &Opening{
		Side: w.side, Size: m.setup.Size, Tile: m.setup.Tile, Variant: m.setup.Variant,
		Sides: slices.Clone(m.setup.Sides), Home: m.sides[max(w.side, 0)].home, Tuning: maps.Clone(m.values.tuning),
	}
	if m.setup.Landmark != nil && m.setup.Scene == nil {
		opening.Landmark, opening.LandmarkAt = new(*m.setup.Landmark), new(m.landmarkAt)
	}
	return opening
}

func (w *watcher) groundAt(i terrain.Index) GroundChange {
	if w.team == nil {
		return GroundChange{int32(i), w.match.board.Ground[i]}
	}
	return GroundChange{int32(i), w.team.known(i)}
}

func (w *watcher) appendGround(changes GroundChanges, changed []terrain.Index) GroundChanges {
	changes = slices.Grow(changes, len(changed))
	for _, i := range changed {
		changes = append(changes, w.groundAt(i))
	}
	slices.SortFunc(changes, func(a, b GroundChange) int { return int(a.Index - b.Index) })
	return slices.Compact(changes)
}

func (w *watcher) allGround() GroundChanges {
	cells := len(w.match.board.Ground)
	if w.team != nil {
		cells = w.team.exploredCells
	}
	changes := make(GroundChanges, 0, cells)
	for i, end := terrain.Index(0), terrain.Index(len(w.match.board.Ground)); i < end; {
		if w.team == nil || w.team.explored.Has(i) {
			changes = append(changes, w.groundAt(i))
			i++
		} else {
			i += terrain.Index(w.team.explored.Run(i, int(end-i)))
		}
	}
	return changes
}

func (w *watcher) appendEarthworks(indexes []int32, shown GroundChanges) []int32 {
	if w.team == nil {
		return indexes
	}
	for _, cell := range shown {
		if cell.Ground.Altitude == cell.Ground.Original {
			continue
		}
		if _, own := slices.BinarySearch(w.team.earthworks, terrain.Index(cell.Index)); own {
			indexes = append(indexes, cell.Index)
		}
	}
	return indexes
}

func (w *watcher) showStandings(view *View) {
	m := w.match
	for i := range m.sides {
		s, last := &m.sides[i], &w.standings[i]
		now := Standing{Side: game.Side(i), Out: !m.Playing(game.Side(i))}
		var research [MaxKinds]Kind
		known := research[:0]
		if w.team == nil || s.team == w.team.index {
			now.Stock, now.Gathered, now.Score = s.stock.whole(), s.stats.gatheredStock(), s.stats.score()
			now.Population, now.PopulationCap = s.population, m.populationLimit()
			for kind := range m.values.edition.lastKind + 1 {
				if s.researched[kind] {
					known = append(known, kind)
				}
			}
		}
		if !w.started || now.Out != last.Out || now.Population != last.Population || len(known) != len(last.Research) {
			// Of the last one's Research, only the length is read.
			now.Research = keepAll(&w.room.kinds, known)
			*last, view.Sides = now, append(view.Sides, now)
		} else if now.Stock != last.Stock || now.Gathered != last.Gathered || now.Score != last.Score {
			last.Stock, last.Gathered, last.Score = now.Stock, now.Gathered, now.Score
			view.Funds = append(append(view.Funds, int32(i)).withStock(now.Stock).withStock(now.Gathered), int32(now.Score))
		}
	}
}
