package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

const (
	// Costs within 64 thousandths of a cell share a bucket.
	bucketShift = 6
	// The buckets are a ring that spans 260 cells of cost, more than a search's frontier does.
	buckets = 4096
)

// frontier is a bucket queue of cells by cost. Within a bucket the newest comes first, which
// follows one of several equal routes to its end.
type frontier struct {
	// heads and entry.next hold an index in entries, where 0 is none.
	heads   [buckets]int32
	entries []entry
	lowest  int32
	size    int
}

type entry struct {
	cell terrain.Index
	next int32
}

func (f *frontier) reset() {
	clear(f.heads[:])
	f.entries, f.lowest, f.size = append(f.entries[:0], entry{}), NoLimit, 0
}

func (f *frontier) push(cost int32, cell terrain.Index) {
	f.lowest = min(f.lowest, cost>>bucketShift)
	head := &f.heads[cost>>bucketShift&(buckets-1)]
	f.entries = append(f.entries, entry{cell, *head})
	*head = int32(len(f.entries) - 1)
	f.size++
}

func (f *frontier) pop() terrain.Index {
	for f.heads[f.lowest&(buckets-1)] == 0 {
		f.lowest++
	}
	head := &f.heads[f.lowest&(buckets-1)]
	first := f.entries[*head]
	*head = first.next
	f.size--
	return first.cell
}
