package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// Room lists the cells that can be walked to from one, that one first, and stops at limit. It enters no
// cell that barred accepts, if that is not nil. The list is valid until the next search.
func (b *Board) Room(from terrain.Index, limit int, barred func(terrain.Index) bool) []terrain.Index {
	s := b.newSearch(&Goal{}, false)
	defer searches.Put(s)
	b.found, s.nodes[from] = append(b.found[:0], from), s.round
	for at := 0; at < len(b.found) && len(b.found) < limit; at++ {
		for direction, offset := range b.offsets[:4] {
			next := b.found[at] + offset
			if b.exits[b.found[at]]>>direction&1 != 0 && s.nodes[next] != s.round && (barred == nil || !barred(next)) {
				b.found, s.nodes[next] = append(b.found, next), s.round
			}
		}
	}
	return b.found[:min(len(b.found), limit)]
}
