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
	// No bucket is in use below lowest or above highest.
	lowest, highest int32
	size            int
}

type entry struct {
	cell terrain.Index
	next int32
}

func (f *frontier) reset() {
	// Most searches are short, and use few buckets.
	if first, last := f.lowest&(buckets-1), f.highest&(buckets-1); first <= last && last-first == f.highest-f.lowest {
		clear(f.heads[first : last+1])
	} else if f.size > 0 {
		clear(f.heads[:])
	}
	f.entries, f.lowest, f.highest, f.size = append(f.entries[:0], entry{}), NoLimit, 0, 0
}

func (f *frontier) push(cost int32, cell terrain.Index) {
	f.lowest, f.highest = min(f.lowest, cost>>bucketShift), max(f.highest, cost>>bucketShift)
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
