package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// breachMargin is how far round a change Update looks for a way that was there before.
const breachMargin = 3

// Update takes in a change to a cell or a footprint. It reports whether that made a breach: a way
// between two places nearby that had none near it.
func (b *Board) Update(changed terrain.Rect) (breach bool) {
	b.needExits()
	window := changed.Grow(breachMargin)
	var before, after patchLabels
	b.labelPatch(window, &before)
	b.Study(changed)
	b.labelPatch(window, &after)
	var came [sectorSide*sectorSide + 1]uint16
	for cell := range b.Within(window) {
		if at := cell.Sub(window.Min); !window.Grow(-1).Holds(cell) {
			was, is := before[at.Y][at.X], after[at.Y][at.X]
			breach, came[is] = breach || came[is] != 0 && came[is] != was, was
		}
	}
	return breach
}

// Study takes in a change with no thought of breaches.
func (b *Board) Study(changed terrain.Rect) {
	for _, i := range b.Within(changed) {
		b.setFooting(i, b.survey(i))
	}
	if b.exits != nil {
		b.findExits(changed)
	}
	if b.atlas != nil {
		b.atlas.forget(changed)
	}
}
