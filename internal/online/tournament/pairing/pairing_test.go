package pairing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/online/tournament/pairing"
)

const nobody = pairing.Nobody

func newcomers(count int) []pairing.Player {
	players := make([]pairing.Player, count)
	for i := range players {
		players[i].Number = i
	}
	return players
}

// play records a round. Score gives the first of a pair 0, 1 or 2 half points.
func play(players []pairing.Player, pairs []pairing.Pair, score func() int) {
	for _, pair := range pairs {
		points := 1.0
		if pair[1] != nobody {
			points = float64(score()) / 2
		}
		for i := range players {
			if side := slices.Index(pair[:], players[i].Number); side >= 0 {
				players[i].Points += []float64{points, 1 - points}[side]
				players[i].Met = append(players[i].Met, pair[1-side])
			}
		}
	}
}

// fewestRematches tries every pairing that gives no second bye. It gives more than len(players) if there is none.
func fewestRematches(players []pairing.Player) int {
	if len(players) == 0 {
		return 0
	}
	const impossible = 1000
	first, rest, fewest := players[0], players[1:], impossible
	if len(players)%2 == 1 && !slices.Contains(first.Met, nobody) {
		fewest = fewestRematches(rest)
	}
	for i, other := range rest {
		count := fewestRematches(slices.Delete(slices.Clone(rest), i, i+1))
		if slices.Contains(first.Met, other.Number) {
			count++
		}
		fewest = min(fewest, count)
	}
	return fewest
}

// checkRound fails on a second bye or a player who is not paired once, and counts the rematches.
func checkRound(t rapid.TB, players []pairing.Player, pairs []pairing.Pair) (rematches int) {
	if len(pairs) != (len(players)+1)/2 {
		t.Fatalf("%d pairs for %d players", len(pairs), len(players))
	}
	for _, player := range players {
		at := slices.IndexFunc(pairs, func(pair pairing.Pair) bool { return slices.Contains(pair[:], player.Number) })
		switch {
		case at < 0:
			t.Fatalf("%d is not in %v", player.Number, pairs)
		case pairs[at][0] != player.Number || !slices.Contains(player.Met, pairs[at][1]):
		case pairs[at][1] == nobody:
			t.Fatalf("%d has a second bye", player.Number)
		default:
			rematches++
		}
	}
	return rematches
}

func checkAgainstEveryPairing(t *rapid.T, players []pairing.Player) []pairing.Pair {
	pairs, fewest := pairing.Swiss(players), fewestRematches(players)
	if fewest > len(players) {
		if pairs != nil {
			t.Fatalf("everyone has had a bye, yet %v", pairs)
		}
	} else if rematches := checkRound(t, players, pairs); rematches != fewest {
		t.Fatalf("%v has %d rematches where %d would do", pairs, rematches, fewest)
	}
	return pairs
}

func TestASwissWithDropoutsHasNoAvoidableRematchAndNoSecondBye(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players := newcomers(rapid.IntRange(2, 10).Draw(t, "players"))
		for range len(players) + 1 {
			play(players, checkAgainstEveryPairing(t, players), func() int { return rapid.IntRange(0, 2).Draw(t, "score") })
			if gone := rapid.IntRange(0, 30).Draw(t, "dropout"); gone < len(players) && len(players) > 2 {
				players = slices.Delete(players, gone, gone+1)
			}
		}
	})
}

func TestAnyHistoryIsPairedWithTheFewestRematches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dice := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 10 {
			players, density := newcomers(2+dice.IntN(9)), 0.4+dice.Float64()/2
			for a := range players {
				for b := nobody; b < a; b++ {
					if dice.Float64() < density {
						play(players, []pairing.Pair{{a, b}}, func() int { return dice.IntN(3) })
					}
				}
			}
			checkAgainstEveryPairing(t, players)
		}
	})
}

// Under half as many rounds as players, a pairing with no rematch always exists (Dirac's theorem).
func TestALargeSwissHasNoRematch(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{33, 64, 255, 256} {
		players := newcomers(count)
		for round := range 15 {
			pairs := pairing.Swiss(players)
			if rematches := checkRound(t, players, pairs); rematches > 0 {
				t.Fatalf("%d players, round %d: %d rematches", count, round+1, rematches)
			}
			play(players, pairs, func() int { return dice.IntN(3) })
		}
	}
}

func TestASwissPairsHalvesOfEqualPointsAndGivesTheByeToTheLast(t *testing.T) {
	players := newcomers(9)
	for _, want := range []string{"[[0 4] [1 5] [2 6] [3 7] [8 -1]]", "[[0 2] [1 3] [8 4] [5 6] [7 -1]]"} {
		pairs := pairing.Swiss(players)
		if fmt.Sprint(pairs) != want {
			t.Fatalf("got %v, want %s", pairs, want)
		}
		play(players, pairs, func() int { return 2 })
	}
}

func TestEveryoneMeetsOnceInARoundRobin(t *testing.T) {
	for _, count := range []int{2, 3, 4, 5, 6, 7, 16, 33, 256} {
		met := map[pairing.Pair]int{}
		for round := 1; round <= pairing.RobinRounds(count); round++ {
			busy := map[int]bool{}
			for _, pair := range pairing.Robin(count, round) {
				if met[pair] != 0 || busy[pair[0]] || busy[pair[1]] || pair[0] < 0 || pair[0] >= pair[1] || pair[1] >= count {
					t.Fatalf("%d entrants, round %d: %v", count, round, pair)
				}
				met[pair], busy[pair[0]], busy[pair[1]] = round, true, true
			}
		}
		if len(met) != count*(count-1)/2 || met[pairing.Pair{0, 1}] != pairing.RobinRounds(count) {
			t.Errorf("%d entrants: %d meetings, that of the best two in round %d", count, len(met), met[pairing.Pair{0, 1}])
		}
	}
}

func TestABracketKeepsTheBestSeedsApart(t *testing.T) {
	for count, want := range map[int]string{2: "[[0 1]]", 3: "[[0 -1] [1 2]]", 6: "[[0 -1] [3 4] [1 -1] [2 5]]", 8: "[[0 7] [3 4] [1 6] [2 5]]"} {
		if pairs := pairing.Bracket(count); fmt.Sprint(pairs) != want || 1<<pairing.KnockoutRounds(count) != 2*len(pairs) {
			t.Errorf("%d entrants: got %v in %d rounds, want %s", count, pairs, pairing.KnockoutRounds(count), want)
		}
	}
}

func BenchmarkSwissOf256(b *testing.B) {
	for _, round := range []int{1, 8, 20} {
		b.Run(fmt.Sprint("round ", round), func(b *testing.B) {
			players, dice := newcomers(256), rand.New(rand.NewPCG(1, 1))
			for range round - 1 {
				play(players, pairing.Swiss(players), func() int { return dice.IntN(3) })
			}
			for b.Loop() {
				pairing.Swiss(players)
			}
		})
	}
}
