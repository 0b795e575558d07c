package pairing

import (
	"cmp"
	"slices"
)

// Player is an entrant of a Swiss who is to be paired.
type Player struct {
	// Number is also the seed: the lower, the stronger.
	Number int
	Points float64
	// Met lists earlier opponents, and Nobody for a bye.
	Met []int
}

// Swiss pairs a round, best players first. Nobody gets a second bye, and there are as few rematches as that allows.
// It gives nothing for fewer than two players, or if all have had the bye that one of them needs.
func Swiss(players []Player) []Pair {
	if len(players) < 2 {
		return nil
	}
	field := rank(players)
	m := newMatching(field.strangers())
	last := len(field) - 1
	hasBye := field[last].Number == Nobody
	if hasBye && !m.augment(last) {
		return nil
	}
	complete(m)
	if hasBye {
		for lowest := last - 1; !m.fix(last, lowest); {
			lowest--
		}
	}
	var pairs []Pair
	for top := range field {
		if !m.fixed[top] {
			pairs = append(pairs, Pair{top, field.choose(m, top)})
		}
	}
	field.tighten(pairs, m.edge)
	if hasBye {
		pairs = append(pairs, Pair{m.mate[last], last})
	}
	for i, pair := range pairs {
		pairs[i] = Pair{field[pair[0]].Number, field[pair[1]].Number}
	}
	return pairs
}

// field is the players by points, then by seed. Nobody comes last if their number is odd.
type field []Player

func rank(players []Player) field {
	f := slices.SortedFunc(slices.Values(players), func(a, b Player) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), a.Number-b.Number)
	})
	if len(f)%2 == 1 {
		f = append(f, Player{Number: Nobody})
	}
	return f
}

// strangers says, by place in the field, who has not met whom.
func (f field) strangers() [][]bool {
	place := make(map[int]int, len(f))
	edge := make([][]bool, len(f))
	for i, player := range f {
		place[player.Number] = i
		edge[i] = slices.Repeat([]bool{true}, len(f))
		edge[i][i] = false
	}
	for i, player := range f {
		for _, met := range player.Met {
			if j, present := place[met]; present {
				edge[i][j], edge[j][i] = false, false
			}
		}
	}
	return edge
}

// complete gives everyone a mate, and allows a rematch between those that the largest matching leaves over.
func complete(m *matching) {
	var over []int
	for vertex := range m.mate {
		if m.mate[vertex] == Nobody && !m.augment(vertex) {
			over = append(over, vertex)
		}
	}
	for pair := range slices.Chunk(over, 2) {
		m.edge[pair[0]][pair[1]], m.edge[pair[1]][pair[0]] = true, true
		m.join(pair[0], pair[1])
	}
}

// choose fixes the opponent of the best player left: from the lower half of those on the same points if it can,
// then from the upper half, then from those below.
func (f field) choose(m *matching, top int) int {
	var wanted []int
	level := 0
	for other := top + 1; other < len(f); other++ {
		if m.fixed[other] {
			continue
		}
		wanted = append(wanted, other)
		if f[other].Points == f[top].Points {
			level++
		}
	}
	upper := max(0, level-1) / 2
	slices.Reverse(wanted[:upper])
	wanted = slices.Concat(wanted[upper:level], wanted[:upper], wanted[level:])
	return wanted[slices.IndexFunc(wanted, func(other int) bool { return m.fix(top, other) })]
}

// tighten has two pairs trade opponents for as long as that brings points closer.
func (f field) tighten(pairs []Pair, edge [][]bool) {
	cost := func(p Pair) float64 {
		gap := f[p[0]].Points - f[p[1]].Points
		return gap * gap
	}
	sorted := func(a, b int) Pair { return Pair{min(a, b), max(a, b)} }
	for traded := true; traded; {
		traded = false
		for i := range pairs {
			for j := range i {
				for side := range 2 {
					one, other := sorted(pairs[j][0], pairs[i][side]), sorted(pairs[j][1], pairs[i][1-side])
					if edge[one[0]][one[1]] && edge[other[0]][other[1]] && cost(one)+cost(other) < cost(pairs[i])+cost(pairs[j]) {
						pairs[j], pairs[i], traded = one, other, true
					}
				}
			}
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return a[0] - b[0] })
}
