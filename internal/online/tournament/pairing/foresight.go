package pairing

import "slices"

// SwissBeforeAnother is Swiss for a round that is not the last. Where the best pairing would force a rematch
// in the next round, it gives up the lowest pair that it takes to prevent that.
func SwissBeforeAnother(players []Player) []Pair {
	best := Swiss(players)
	if leavesARound(players, best) {
		return best
	}
	for _, pair := range slices.Backward(best) {
		if pair[1] == Nobody {
			continue
		}
		if other := Swiss(having(players, pair)); len(other) > 0 && leavesARound(players, other) {
			return other
		}
	}
	return best
}

// leavesARound reports whether there is no rematch in these pairs, nor any need of one in the round after them.
func leavesARound(players []Player, pairs []Pair) bool {
	// Those who have each met fewer than half the field can always be paired (Dirac's theorem).
	if !slices.ContainsFunc(players, func(p Player) bool { return 2*(len(p.Met)+1) >= len(players) }) {
		return true
	}
	after := having(players, pairs...)
	return allNew(players, pairs) && allNew(after, Swiss(after))
}

// allNew is false of a round that could not be paired.
func allNew(players []Player, pairs []Pair) bool {
	return len(pairs) > 0 && !slices.ContainsFunc(players, func(p Player) bool {
		return slices.ContainsFunc(pairs, func(pair Pair) bool { return pair[0] == p.Number && slices.Contains(p.Met, pair[1]) })
	})
}

// having gives the players as they would be after meeting in those pairs.
func having(players []Player, pairs ...Pair) []Player {
	after := slices.Clone(players)
	for i, player := range after {
		for _, pair := range pairs {
			if side := slices.Index(pair[:], player.Number); side >= 0 {
				after[i].Met = append(slices.Clip(player.Met), pair[1-side])
			}
		}
	}
	return after
}
