// Package pairing decides who meets whom in a Swiss, a knockout and a round robin. It knows entrants
// only by their number, from 0, and has no state.
package pairing

import "math/bits"

// Nobody takes the place of a missing opponent.
const Nobody = -1

// Pair is two entrants who meet, or one and Nobody.
type Pair [2]int

// KnockoutRounds is how many halvings leave one entrant.
func KnockoutRounds(entrants int) int { return bits.Len(uint(entrants - 1)) }

// Bracket gives the first round of a knockout, where 0 is the best seed. The winners of two neighbouring pairs
// meet next. The best seeds get the byes, and meet each other as late as can be.
func Bracket(entrants int) []Pair {
	order := []int{0}
	for len(order) < entrants {
		doubled := make([]int, 0, 2*len(order))
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	pairs := make([]Pair, len(order)/2)
	for i := range pairs {
		pairs[i] = Pair{order[2*i], order[2*i+1]}
		if pairs[i][1] >= entrants {
			pairs[i][1] = Nobody
		}
	}
	return pairs
}

// RobinRounds is how many rounds it takes for everyone to meet everyone.
func RobinRounds(entrants int) int { return entrants - 1 + entrants%2 }

// Robin gives a round, from 1, of a round robin. Of an odd number of entrants, one rests and is left out.
// The two best seeds meet last.
func Robin(entrants, round int) []Pair {
	// Entrant 0 stays put while the others turn around a circle.
	circle := RobinRounds(entrants)
	at := func(offset int) int { return 1 + (2*circle-round+offset)%circle }
	var pairs []Pair
	for offset := range (circle + 1) / 2 {
		one, other := at(offset), at(-offset)
		if offset == 0 {
			other = 0
		}
		if max(one, other) < entrants {
			pairs = append(pairs, Pair{min(one, other), max(one, other)})
		}
	}
	return pairs
}
