package matchmaking

import (
	"math"
	"math/bits"
	"slices"
	"time"
)

// Pairing is one match: the tickets of each team, as indexes into those given to Pair.
type Pairing [2][]int

// Pair forms matches of two teams of teamSize players. It never splits a ticket or uses one twice,
// and every ticket of a match is inside the window of every other.
//
// The ticket that has waited longest chooses first. It looks only at its nearest neighbours of
// each size, so a pass costs a bounded amount of work per ticket.
func Pair(tickets []Ticket, teamSize int, now time.Time) []Pairing {
	search := search{teamSize: teamSize, lineups: lineupsBySize[teamSize]}
	waiting := search.fillBuckets(tickets, now)
	pairings := make([]Pairing, 0, len(waiting)/2)
	for _, anchor := range waiting {
		if anchor.taken() {
			continue
		}
		if best, ok := search.around(anchor); ok {
			pairings = append(pairings, search.take(best))
		}
	}
	return pairings
}

// lineup counts the tickets of each size in a match.
type lineup [MaxTeamSize + 1]int

var lineupsBySize = [MaxTeamSize + 1][]lineup{1: lineups(1), 2: lineups(2), 3: lineups(3), 4: lineups(4)}

// lineups lists every way to fill two teams with whole parties.
func lineups(teamSize int) []lineup {
	var teams []lineup
	var fill func(team lineup, room, largest int)
	fill = func(team lineup, room, largest int) {
		if room == 0 {
			teams = append(teams, team)
		}
		for size := min(room, largest); size >= 1; size-- {
			team[size]++
			fill(team, room-size, size)
			team[size]--
		}
	}
	fill(lineup{}, teamSize, teamSize)

	var all []lineup
	for i, first := range teams {
		for _, both := range teams[i:] {
			for size := range both {
				both[size] += first[size]
			}
			if !slices.Contains(all, both) {
				all = append(all, both)
			}
		}
	}
	return all
}

// search is the state of one pass. Its arrays are indexed by ticket size.
type search struct {
	teamSize int
	lineups  []lineup
	buckets  [MaxTeamSize + 1]bucket
	nearest  [MaxTeamSize + 1][]*entry
}

// fillBuckets sorts the tickets into buckets and returns them from the longest wait to the shortest.
// Waits of the same second go by strength, which keeps successive searches close in memory.
func (s *search) fillBuckets(tickets []Ticket, now time.Time) []*entry {
	byStrength := make([]keyed, 0, len(tickets))
	var counts [MaxTeamSize + 1]int
	for index, ticket := range tickets {
		if ticket.Size >= 1 && ticket.Size <= s.teamSize {
			counts[ticket.Size]++
			byStrength = append(byStrength, withKey(uint32(ticket.Strength), index))
		}
	}
	for size, count := range counts {
		s.buckets[size] = newBucket(count)
	}
	entries, byWait := make([]*entry, len(byStrength)), make([]keyed, len(byStrength))
	for rank, item := range sortKeyed(byStrength) {
		ticket := tickets[item.index()]
		byWait[rank] = withKey(uint32((longestWait-ticket.waited(now))/time.Second), rank)
		entries[rank] = s.buckets[ticket.Size].add(entry{
			ticket: int32(item.index()), size: int32(ticket.Size),
			strength: int32(ticket.Strength), window: int32(ticket.Window(now)),
		})
	}
	waiting := make([]*entry, len(entries))
	for i, item := range sortKeyed(byWait) {
		waiting[i] = entries[item.index()]
	}
	return waiting
}

// candidate is a possible match. Bit i of firstTeam puts entries[i] in the first team.
type candidate struct {
	entries   [2 * MaxTeamSize]*entry
	count     int
	firstTeam uint
}

// around finds the best match for anchor: the least spread of strengths plus gap between teams.
func (s *search) around(anchor *entry) (best candidate, found bool) {
	for size := 1; size <= s.teamSize; size++ {
		near := s.nearest[size][:0]
		if size == int(anchor.size) {
			near = append(near, anchor)
		}
		s.nearest[size] = s.buckets[size].appendNearest(near, anchor, 2*s.teamSize/size)
	}
	bestCost := int32(math.MaxInt32)
	for _, lineup := range s.lineups {
		c, ok := s.gather(lineup)
		if !ok || lineup[anchor.size] == 0 {
			continue
		}
		spread, ok := c.spread()
		if !ok || spread >= bestCost {
			continue
		}
		cost := spread + c.balance(s.teamSize)
		if cost < bestCost {
			best, bestCost, found = c, cost, true
		}
	}
	return best, found
}

func (s *search) gather(lineup lineup) (c candidate, ok bool) {
	for size, count := range lineup {
		if count > len(s.nearest[size]) {
			return c, false
		}
		c.count += copy(c.entries[c.count:], s.nearest[size][:count])
	}
	return c, true
}

// spread is the distance from the weakest ticket to the strongest; ok says that all accept each other.
func (c *candidate) spread() (spread int32, ok bool) {
	low, high := int32(math.MaxInt32), int32(math.MinInt32)
	for _, e := range c.entries[:c.count] {
		low, high = min(low, e.strength), max(high, e.strength)
	}
	for _, e := range c.entries[:c.count] {
		if !e.accepts(low) || !e.accepts(high) {
			return 0, false
		}
	}
	return high - low, true
}

// balance chooses the fairest teams and returns the difference between their total strengths.
func (c *candidate) balance(teamSize int) int32 {
	var total int32
	for _, e := range c.entries[:c.count] {
		total += e.size * e.strength
	}
	// The last ticket stays in the second team, since swapping the teams changes nothing.
	var players, strength [1 << (2*MaxTeamSize - 1)]int32
	best := int32(math.MaxInt32)
	for team := uint(1); team < 1<<(c.count-1); team++ {
		newest, others := c.entries[bits.TrailingZeros(team)], team&(team-1)
		players[team] = players[others] + newest.size
		strength[team] = strength[others] + newest.size*newest.strength
		if gap := distance(strength[team], total-strength[team]); int(players[team]) == teamSize && gap < best {
			best, c.firstTeam = gap, team
		}
	}
	return best
}

func (s *search) take(c candidate) Pairing {
	indexes := make([]int, c.count)
	firstSize := bits.OnesCount(c.firstTeam)
	pairing := Pairing{indexes[:0:firstSize], indexes[firstSize:firstSize]}
	for i, e := range c.entries[:c.count] {
		team := 1 - c.firstTeam>>i&1
		pairing[team] = append(pairing[team], int(e.ticket))
		e.take()
	}
	return pairing
}

func distance(a, b int32) int32 { return max(a-b, b-a) }
