package pairing

import "slices"

// matching pairs the vertices of a graph along its edges, by Edmonds's blossom algorithm.
type matching struct {
	edge [][]bool
	mate []int
	// fixed vertices keep their mates.
	fixed []bool
}

func newMatching(edge [][]bool) *matching {
	return &matching{edge: edge, mate: slices.Repeat([]int{Nobody}, len(edge)), fixed: make([]bool, len(edge))}
}

func (m *matching) join(a, b int) { m.mate[a], m.mate[b] = b, a }

// fix makes a and b mates for good, unless that would leave another vertex with none. All must have a mate.
func (m *matching) fix(a, b int) bool {
	if !m.edge[a][b] || m.fixed[b] {
		return false
	}
	m.fixed[a], m.fixed[b] = true, true
	leftByA, leftByB := m.mate[a], m.mate[b]
	if leftByA == b {
		return true
	}
	m.mate[leftByA], m.mate[leftByB] = Nobody, Nobody
	if m.augment(leftByA) {
		m.join(a, b)
		return true
	}
	m.mate[leftByA], m.mate[leftByB] = a, b
	m.fixed[a], m.fixed[b] = false, false
	return false
}

// augment finds a mate for a vertex that has none, changing others' if need be. Whoever had a mate still has one.
func (m *matching) augment(root int) bool {
	s := newSearch(m, root)
	for len(s.queue) > 0 {
		from := s.queue[0]
		s.queue = s.queue[1:]
		for to, linked := range m.edge[from] {
			switch {
			case !linked || m.fixed[to] || s.base[from] == s.base[to] || m.mate[from] == to:
			case s.outer[to]:
				s.contract(from, to)
			case s.parent[to] != Nobody:
			case m.mate[to] == Nobody:
				s.parent[to] = from
				s.flip(to)
				return true
			default:
				s.parent[to] = from
				s.reach(m.mate[to])
			}
		}
	}
	return false
}

// search is a tree of paths from a root, whose edges are in turn outside and inside the matching.
type search struct {
	*matching
	parent []int
	// base names the contracted odd cycle, or blossom, that a vertex is in.
	base []int
	// outer vertices are an even number of edges from the root.
	outer []bool
	queue []int
}

func newSearch(m *matching, root int) *search {
	count := len(m.mate)
	s := &search{matching: m, parent: slices.Repeat([]int{Nobody}, count), base: make([]int, count), outer: make([]bool, count)}
	for vertex := range s.base {
		s.base[vertex] = vertex
	}
	s.reach(root)
	return s
}

func (s *search) reach(vertex int) {
	if !s.outer[vertex] {
		s.outer[vertex] = true
		s.queue = append(s.queue, vertex)
	}
}

// flip swaps the edges inside and outside the matching, on the way from a vertex to the root.
func (s *search) flip(end int) {
	for end != Nobody {
		parent := s.parent[end]
		next := s.mate[parent]
		s.join(end, parent)
		end = next
	}
}

// contract treats as one vertex the odd cycle that an edge between two outer vertices closes.
func (s *search) contract(a, b int) {
	top, inside := s.commonBase(a, b), make([]bool, len(s.base))
	for _, edge := range []Pair{{a, b}, {b, a}} {
		for vertex, across := edge[0], edge[1]; s.base[vertex] != top; vertex = s.parent[across] {
			s.parent[vertex], across = across, s.mate[vertex]
			inside[s.base[vertex]], inside[s.base[across]] = true, true
		}
	}
	for vertex, base := range s.base {
		if inside[base] {
			s.base[vertex] = top
			s.reach(vertex)
		}
	}
}

// commonBase is where the ways from two outer vertices to the root meet.
func (s *search) commonBase(a, b int) int {
	above := func(base int) int { return s.base[s.parent[s.mate[base]]] }
	onWay := make([]bool, len(s.base))
	for a = s.base[a]; s.mate[a] != Nobody; a = above(a) {
		onWay[a] = true
	}
	onWay[a] = true
	b = s.base[b]
	for !onWay[b] {
		b = above(b)
	}
	return b
}
