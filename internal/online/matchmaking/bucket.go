package matchmaking

import "slices"

// maxRefusals bounds the neighbours that one search passes over because their own window is still
// too narrow. So many newcomers of like strength soon leave in matches of their own.
const maxRefusals = 32

// entry is a ticket in a bucket.
type entry struct {
	ticket, size     int32
	strength, window int32
	position         int32
	// skip leads down and up the bucket towards the next free entry. A free entry leads to itself.
	skip [2]int32
}

const (
	down = iota
	up
)

func (e *entry) accepts(strength int32) bool { return distance(e.strength, strength) <= e.window }
func (e *entry) taken() bool                 { return e.skip[up] != e.position }
func (e *entry) take()                       { e.skip = [2]int32{e.position - 1, e.position + 1} }

// bucket holds the tickets of one size, by strength.
type bucket struct {
	entries []entry
	// strengths repeats those of the entries, densely, so that searching them stays in cache.
	strengths []int32
}

func newBucket(capacity int) bucket {
	return bucket{entries: make([]entry, 0, capacity), strengths: make([]int32, 0, capacity)}
}

// add takes entries by rising strength, up to the bucket's capacity.
func (s *bucket) add(e entry) *entry {
	e.position = int32(len(s.entries))
	e.skip = [2]int32{e.position, e.position}
	s.entries, s.strengths = append(s.entries, e), append(s.strengths, e.strength)
	return &s.entries[e.position]
}

// free is the first free entry from a position in a direction, or nil. It shortens the trail it
// follows, as in a union-find, so that runs of taken entries are crossed only once.
func (s *bucket) free(from int32, direction int) *entry {
	inside := func(position int32) bool { return position >= 0 && int(position) < len(s.entries) }
	end := from
	for inside(end) && s.entries[end].taken() {
		end = s.entries[end].skip[direction]
	}
	for from != end {
		skip := &s.entries[from].skip[direction]
		from, *skip = *skip, end
	}
	if !inside(end) {
		return nil
	}
	return &s.entries[end]
}

// appendNearest extends near, up to limit, with the free entries closest to anchor that accept it
// and that it accepts.
func (s *bucket) appendNearest(near []*entry, anchor *entry, limit int) []*entry {
	middle, _ := slices.BinarySearch(s.strengths, anchor.strength)
	next := [2]*entry{s.free(int32(middle)-1, down), s.free(int32(middle), up)}
	for refusals := 0; len(near) < limit && refusals < maxRefusals; {
		direction, step := up, int32(1)
		if next[up] == nil || next[down] != nil && anchor.strength-next[down].strength < next[up].strength-anchor.strength {
			direction, step = down, -1
		}
		e := next[direction]
		switch {
		case e == nil || !anchor.accepts(e.strength):
			return near
		case !e.accepts(anchor.strength):
			refusals++
		case e != anchor:
			near = append(near, e)
		}
		next[direction] = s.free(e.position+step, direction)
	}
	return near
}
