// Package matchmaking forms ranked matches from waiting tickets. It is a pure function of the
// tickets and the time: keeping the queue is the caller's job.
package matchmaking

import (
	"math"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/online/rating"
)

// MaxTeamSize is the size of the largest team, and so of the largest party.
const MaxTeamSize = 4

const (
	// A party plays better than as many strangers.
	surchargePerMember rating.Points = 25
	// A strong player cannot hide behind much weaker friends.
	maxDiscountOnBest rating.Points = 200

	initialWindow   rating.Points = 100
	windowPerSecond rating.Points = 10
	// All longer waits count the same: by then a ticket accepts anyone.
	longestWait = 4 * time.Hour
)

// Ticket is a player or a party in one queue.
type Ticket struct {
	// Size is the number of players, from 1 to the queue's team size.
	Size     int
	Strength rating.Points
	Since    time.Time
}

// NewTicket rates a party from its members' points. Its strength serves for pairing only.
func NewTicket(members []rating.Points, since time.Time) Ticket {
	mean := rating.Points(math.Round(rating.Mean(members)))
	surcharge := surchargePerMember * rating.Points(len(members)-1)
	return Ticket{
		Size:     len(members),
		Strength: max(mean, slices.Max(members)-maxDiscountOnBest) + surcharge,
		Since:    since,
	}
}

// Window is how far from its own strength a ticket accepts every other ticket of its match.
func (t Ticket) Window(now time.Time) rating.Points {
	return initialWindow + windowPerSecond*rating.Points(t.waited(now)/time.Second)
}

func (t Ticket) waited(now time.Time) time.Duration {
	return min(max(0, now.Sub(t.Since)), longestWait)
}
