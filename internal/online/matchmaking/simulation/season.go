package simulation

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/online/matchmaking"
	"github.com/rejeu/rejeu/internal/online/rating"
)

const (
	gamesPerDay = 2
	matchLength = 20 * time.Minute
	day         = 24 * time.Hour
)

// Season is what a population got from one queue.
type Season struct {
	Mode    rating.Mode `json:"mode"`
	Players int         `json:"players"`
	Days    int         `json:"days"`
	Matches int         `json:"matches"`
	// WaitSeconds is taken per ticket, TeamGap per match, between the teams' mean points.
	WaitSeconds Summary `json:"wait_s"`
	TeamGap     Summary `json:"team_gap"`
	// RankCorrelation is Spearman's, between final points and hidden skill: 1 is the true order.
	RankCorrelation float64 `json:"rank_correlation"`
}

type player struct {
	skill     float64
	rating    rating.Rating
	queued    bool
	busyUntil time.Time
}

type season struct {
	random   *rand.Rand
	teamSize int
	now      time.Time
	players  []player
	// parties[i] holds the players of tickets[i].
	tickets     []matchmaking.Ticket
	parties     [][]*player
	waits, gaps []float64
}

// PlaySeason lets new accounts of hidden skill search at random times, about twice a day, with one
// pass a second. Skill decides each result by the same odds that the rating formula assumes.
func PlaySeason(mode rating.Mode, players, days int, seed uint64) Season {
	s := season{random: rand.New(rand.NewPCG(seed, 0)), teamSize: mode.TeamSize(), players: make([]player, players)}
	for i := range s.players {
		s.players[i] = player{skill: drawSkill(s.random), rating: rating.New()}
	}
	perPlayer := float64(day) / float64(gamesPerDay*players)
	arrival, end := epoch, epoch.Add(time.Duration(days)*day)
	for s.now = epoch; s.now.Before(end); s.now = s.now.Add(time.Second) {
		for !arrival.After(s.now) {
			arrived := max(1, s.arrive())
			arrival = arrival.Add(time.Duration(s.random.ExpFloat64() * perPlayer * float64(arrived)))
		}
		s.pair()
	}
	return Season{
		Mode: mode, Players: players, Days: days, Matches: len(s.gaps),
		WaitSeconds: summarise(s.waits), TeamGap: summarise(s.gaps), RankCorrelation: rankCorrelation(s.players),
	}
}

// arrive queues a random player, perhaps with some of a fixed circle of friends, and counts them.
func (s *season) arrive() int {
	const circle = 12
	first := s.random.IntN(len(s.players))
	size := drawPartySize(s.random, s.teamSize)
	var party []*player
	for range size {
		index := first
		if len(party) > 0 {
			index = min(first/circle*circle+s.random.IntN(circle), len(s.players)-1)
		}
		if p := &s.players[index]; !p.queued && !p.busyUntil.After(s.now) {
			p.queued = true
			party = append(party, p)
		}
	}
	if len(party) > 0 {
		s.tickets = append(s.tickets, matchmaking.NewTicket(pointsOf(party), s.now))
		s.parties = append(s.parties, party)
	}
	return len(party)
}

func (s *season) pair() {
	waiting := 0
	for _, ticket := range s.tickets {
		waiting += ticket.Size
	}
	if waiting < 2*s.teamSize {
		return
	}
	for _, pairing := range matchmaking.Pair(s.tickets, s.teamSize, s.now) {
		var teams [2][]*player
		for team, indexes := range pairing {
			for _, i := range indexes {
				teams[team] = append(teams[team], s.parties[i]...)
				s.waits = append(s.waits, s.now.Sub(s.tickets[i].Since).Seconds())
				s.tickets[i].Size, s.parties[i] = 0, nil
			}
		}
		s.play(teams)
	}
	s.tickets = slices.DeleteFunc(s.tickets, func(t matchmaking.Ticket) bool { return t.Size == 0 })
	s.parties = slices.DeleteFunc(s.parties, func(party []*player) bool { return party == nil })
}

func (s *season) play(teams [2][]*player) {
	var skill, points [2]float64
	for team, players := range teams {
		points[team] = rating.Mean(pointsOf(players))
		for _, p := range players {
			skill[team] += p.skill / float64(len(players))
		}
	}
	s.gaps = append(s.gaps, math.Abs(points[0]-points[1]))
	scores := [2]rating.Score{rating.Loss, rating.Win}
	if s.random.Float64() < rating.Expected(skill[0], skill[1]) {
		scores = [2]rating.Score{rating.Win, rating.Loss}
	}
	for team, players := range teams {
		for _, p := range players {
			p.rating = p.rating.AfterGame(points[1-team], scores[team])
			p.queued, p.busyUntil = false, s.now.Add(matchLength)
		}
	}
}

func pointsOf(players []*player) []rating.Points {
	points := make([]rating.Points, len(players))
	for i, p := range players {
		points[i] = p.rating.Points
	}
	return points
}

// rankCorrelation breaks ties of points by the players' numbers, which say nothing of their skill.
func rankCorrelation(players []player) float64 {
	ranks := func(key func(player) float64) []int {
		order := make([]int, len(players))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(key(players[a]), key(players[b])) })
		rank := make([]int, len(players))
		for place, i := range order {
			rank[i] = place
		}
		return rank
	}
	bySkill := ranks(func(p player) float64 { return p.skill })
	byPoints := ranks(func(p player) float64 { return float64(p.rating.Points) })
	squares, n := 0.0, float64(len(players))
	for i := range players {
		difference := float64(bySkill[i] - byPoints[i])
		squares += difference * difference
	}
	return 1 - 6*squares/(n*(n*n-1))
}
