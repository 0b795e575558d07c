package rts

import (
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/vision"
)

// knowledge is the ground as a team last saw it. Nearly all of that is still true, so only the
// exceptions are kept.
type knowledge struct {
	truth []Ground
	// current holds the explored cells that are as they were seen, and outdated the others.
	explored, current vision.Cells
	outdated          map[terrain.Index]Ground
	exploredCells     int
	knownHash         uint64
}

func newKnowledge(size int, truth []Ground) knowledge {
	return knowledge{truth: truth, explored: vision.NewCells(size), current: vision.NewCells(size), outdated: map[terrain.Index]Ground{}}
}

// known gives a cell as last seen, and the zero Ground if it never was.
func (k *knowledge) known(i terrain.Index) Ground {
	if k.current.Has(i) {
		return k.truth[i]
	}
	if !k.explored.Has(i) {
		return Ground{}
	}
	return k.outdated[i]
}

// explore records the first sight of a cell.
func (k *knowledge) explore(i terrain.Index) {
	k.explored.Add(i)
	k.current.Add(i)
	k.exploredCells++
	k.knownHash += hashGround(i, k.truth[i])
}

// keepLastSeen keeps the last seen state of an explored cell that has just changed.
func (k *knowledge) keepLastSeen(i terrain.Index, was Ground) {
	switch {
	case k.current.Has(i) && was != k.truth[i]:
		k.current.Remove(i)
		k.outdated[i] = was
	case k.explored.Has(i) && k.known(i) == k.truth[i]:
		k.current.Add(i)
		delete(k.outdated, i)
	}
}

// learn records what a cell is like now.
func (m *Match) learn(t *team, i terrain.Index) {
	switch {
	case t.current.Has(i):
		return
	case t.explored.Has(i):
		t.knownHash += hashGround(i, t.truth[i]) - hashGround(i, t.outdated[i])
		m.noteSpent(t, i, t.outdated[i].Cover)
		t.current.Add(i)
		delete(t.outdated, i)
		t.forgetLevelledEarth(i)
	default:
		t.explore(i)
	}
	t.chartGround(i)
	if t.changeLog != nil {
		t.changeLog.ground.add(i)
	}
}

// knowsFluid reports whether any cell is known to hold a fluid.
func (k *knowledge) knowsFluid(fluid Fluid) bool {
	for i := range terrain.Index(len(k.truth)) {
		if k.explored.Has(i) && k.known(i).Fluid == fluid {
			return true
		}
	}
	return false
}
