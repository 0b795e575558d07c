package path

import (
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// link leads from a district of a block to one that it touches, in the same block or the next.
type link struct {
	from, to uint8
	// x and y are from the corner of the block to the hub that it leads to.
	x, y int8
	// grains is the cost from hub to hub.
	grains uint16
}

// linksAt gives those of the block with that corner.
func (b *Board) linksAt(corner terrain.Cell) []link {
	k := b.atlas.blockAt(corner)
	if len(k.links) == 0 {
		var room [128]link
		k.links = append(k.links, b.findDistrictLinks(room[:0], corner)...)
	}
	return k.links
}

// findDistrictLinks tries every step from one district to another, and keeps the cheapest way for each pair.
func (b *Board) findDistrictLinks(links []link, corner terrain.Cell) []link {
	a, own := b.atlas, b.districtsAt(corner)
	for p := range place(blockCells) {
		if own.of[p] == noDistrict || own.count == 1 && a.inward[p] == 0xff {
			continue
		}
		cell := corner.Add(p.cell())
		here := b.Index(cell)
		exits := b.exits[here]
		if own.count == 1 {
			exits &^= a.inward[p]
		}
		for ; exits != 0; exits &= exits - 1 {
			direction := bits.TrailingZeros8(exits) & 7
			next, other := cell.Add(b.Compass[direction]), own
			q := placeOf(next)
			if a.inward[p]>>direction&1 == 0 {
				other = b.districtsAt(next)
			} else if own.of[q] == own.of[p] {
				continue
			}
			grains := int(own.toHub[p]) + a.stepGrains(direction, b.footings[here], b.footings[here+b.offsets[direction]]) + int(other.toHub[q])
			shift := cornerOf(next).Sub(corner)
			links = withLink(links, link{own.of[p], other.of[q], int8(shift.X), int8(shift.Y), uint16(grains)}, other)
		}
	}
	return links
}

// withLink takes a link that leads only to the corner of a block so far.
func withLink(links []link, l link, to *districts) []link {
	for i := len(links) - 1; i >= 0; i-- {
		if old := &links[i]; old.from == l.from && old.to == l.to && old.x&^(blockSide-1) == l.x && old.y&^(blockSide-1) == l.y {
			old.grains = min(old.grains, l.grains)
			return links
		}
	}
	hub := to.hub(l.to).cell()
	l.x, l.y = l.x+int8(hub.X), l.y+int8(hub.Y)
	return append(links, l)
}
