// Package simulation measures matchmaking on invented players: the speed of a pass, and the
// quality of a season's matches and ratings.
package simulation

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/rating"
)

const (
	skillDeviation = 250
	// partyShare is how often a player brings friends to a team queue.
	partyShare = 0.3
)

var epoch = time.Unix(0, 0)

func drawSkill(random *rand.Rand) float64 {
	return max(0, float64(rating.StartingPoints)+skillDeviation*random.NormFloat64())
}

func drawPartySize(random *rand.Rand, teamSize int) int {
	if teamSize == 1 || random.Float64() >= partyShare {
		return 1
	}
	return 2 + random.IntN(teamSize-1)
}

// Crowd is a queue of so many players, alone and in parties, who have waited up to a minute.
func Crowd(players, teamSize int, seed uint64, now time.Time) []matchmaking.Ticket {
	random := rand.New(rand.NewPCG(seed, uint64(teamSize)))
	var tickets []matchmaking.Ticket
	for players > 0 {
		members := make([]rating.Points, min(players, drawPartySize(random, teamSize)))
		for i := range members {
			members[i] = rating.Points(drawSkill(random))
		}
		tickets = append(tickets, matchmaking.NewTicket(members, now.Add(-time.Duration(random.Int64N(int64(time.Minute))))))
		players -= len(members)
	}
	return tickets
}

// Pass is the cost and yield of pairing one crowd.
type Pass struct {
	Mode    rating.Mode `json:"mode"`
	Players int         `json:"players"`
	Tickets int         `json:"tickets"`
	Paired  int         `json:"paired"`
	// Milliseconds is the median over the runs.
	Milliseconds float64 `json:"pass_ms"`
}

// TimePass pairs the same crowd several times.
func TimePass(mode rating.Mode, players, runs int, seed uint64) Pass {
	tickets := Crowd(players, mode.TeamSize(), seed, epoch)
	pass := Pass{Mode: mode, Players: players, Tickets: len(tickets)}
	times := make([]float64, runs)
	for run := range times {
		runtime.GC()
		start := time.Now()
		pairings := matchmaking.Pair(tickets, mode.TeamSize(), epoch)
		times[run] = time.Since(start).Seconds() * 1000
		pass.Paired = 2 * mode.TeamSize() * len(pairings)
	}
	pass.Milliseconds = summarise(times).Median
	return pass
}

// Summary describes a set of measures.
type Summary struct {
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
}

func summarise(values []float64) Summary {
	if len(values) == 0 {
		return Summary{}
	}
	slices.Sort(values)
	return Summary{Median: values[len(values)/2], P95: values[len(values)*95/100]}
}
