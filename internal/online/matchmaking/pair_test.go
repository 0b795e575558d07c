package matchmaking

import (
	"math/bits"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/online/rating"
)

var start = time.Unix(1_000_000, 0)

func party(points ...rating.Points) Ticket { return NewTicket(points, start) }

func TestPartyStrength(t *testing.T) {
	for _, c := range []struct {
		members []rating.Points
		want    rating.Points
	}{
		{[]rating.Points{1300}, 1300},
		{[]rating.Points{1200, 1300}, 1275},
		{[]rating.Points{1200, 1200, 1200, 1200}, 1275},
		{[]rating.Points{2000, 1000}, 1825},
	} {
		if got := party(c.members...).Strength; got != c.want {
			t.Errorf("%v counts as %d, want %d", c.members, got, c.want)
		}
	}
}

func TestTheWindowWidensTenPointsASecond(t *testing.T) {
	for gap, wait := range map[rating.Points]time.Duration{100: 0, 101: time.Second, 400: 30 * time.Second} {
		tickets := []Ticket{party(1200), party(1200 + gap)}
		if wait > 0 && len(Pair(tickets, 1, start.Add(wait-time.Millisecond))) != 0 {
			t.Errorf("%d points apart: paired before %v", gap, wait)
		}
		if len(Pair(tickets, 1, start.Add(wait))) != 1 {
			t.Errorf("%d points apart: not paired after %v", gap, wait)
		}
	}
}

func TestALongWaitForcesNobodyElseIntoAnUnevenMatch(t *testing.T) {
	now := start.Add(time.Hour)
	if got := Pair([]Ticket{party(2000), NewTicket([]rating.Points{1200}, now)}, 1, now); len(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestTheLongestWaitChoosesFirst(t *testing.T) {
	oldest := NewTicket([]rating.Points{1290}, start.Add(-time.Second))
	got := Pair([]Ticket{party(1200), party(1201), oldest}, 1, start)
	if len(got) != 1 || got[0][0][0]+got[0][1][0] != 1+2 {
		t.Errorf("got %v, want the oldest against its nearest", got)
	}
}

func TestAPartyOfThreeFindsTheOneSoloAmongManyParties(t *testing.T) {
	tickets := slices.Repeat([]Ticket{party(1200, 1200, 1200)}, 500)
	tickets = append(tickets, party(1200, 1200, 1200, 1200), party(1190))
	if got := Pair(tickets, 4, start); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func drawQueue(t *rapid.T) (tickets []Ticket, teamSize int) {
	teamSize = rapid.IntRange(1, MaxTeamSize).Draw(t, "teamSize")
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Ticket {
		return Ticket{
			Size:     rapid.IntRange(1, teamSize).Draw(t, "size"),
			Strength: rating.Points(rapid.IntRange(900, 1500).Draw(t, "strength")),
			Since:    start.Add(-time.Duration(rapid.IntRange(0, 40).Draw(t, "waited")) * time.Second),
		}
	}), 0, 60).Draw(t, "tickets"), teamSize
}

// weigh counts the players and the total strength of the members picked by mask.
func weigh(tickets []Ticket, members []int, mask uint) (players int, strength rating.Points) {
	for ; mask != 0; mask &= mask - 1 {
		ticket := tickets[members[bits.TrailingZeros(mask)]]
		players += ticket.Size
		strength += ticket.Strength * rating.Points(ticket.Size)
	}
	return players, strength
}

func TestPairingsAreWholeMutualAndBalanced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tickets, teamSize := drawQueue(t)
		used := map[int]bool{}
		for _, pairing := range Pair(tickets, teamSize, start) {
			members := slices.Concat(pairing[0], pairing[1])
			for _, i := range members {
				if used[i] {
					t.Fatalf("ticket %d is used twice", i)
				}
				used[i] = true
				for _, j := range members {
					if tickets[j].Strength-tickets[i].Strength > min(tickets[i].Window(start), tickets[j].Window(start)) {
						t.Fatalf("tickets %d and %d do not accept each other", i, j)
					}
				}
			}
			all, total := weigh(tickets, members, 1<<len(members)-1)
			players, strength := weigh(tickets, members, 1<<len(pairing[0])-1)
			if players != teamSize || all != 2*teamSize {
				t.Fatalf("%d players against %d", players, all-players)
			}
			for mask := range uint(1) << len(members) {
				if players, other := weigh(tickets, members, mask); players == teamSize &&
					max(other, total-other) < max(strength, total-strength) {
					t.Fatalf("%v could be better balanced", pairing)
				}
			}
		}
	})
}

func TestAfterALongWaitNoPossibleMatchIsLeft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tickets, teamSize := drawQueue(t)
		for _, pairing := range Pair(tickets, teamSize, start.Add(time.Hour)) {
			for _, i := range slices.Concat(pairing[0], pairing[1]) {
				tickets[i].Size = 0
			}
		}
		fillable := map[[2]int]bool{{0, 0}: true}
		for _, ticket := range tickets {
			for a := teamSize; a >= 0; a-- {
				for b := teamSize; b >= 0; b-- {
					fillable[[2]int{a, b}] = fillable[[2]int{a, b}] ||
						fillable[[2]int{a - ticket.Size, b}] || fillable[[2]int{a, b - ticket.Size}]
				}
			}
		}
		if fillable[[2]int{teamSize, teamSize}] {
			t.Fatalf("a match was left among %v", tickets)
		}
	})
}

func TestTheRadixSortAgreesWithTheStandardOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var items []keyed
		for index, key := range rapid.SliceOfN(rapid.Uint32(), 250, 300).Draw(t, "keys") {
			items = append(items, withKey(key, index))
		}
		if want := slices.Sorted(slices.Values(items)); !slices.Equal(sortKeyed(items), want) {
			t.Fatal("the orders differ")
		}
	})
}
