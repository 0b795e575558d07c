// Package rating turns results into points: the formula, the leagues, and the ladder that keeps
// every account's standing and history.
package rating

import (
	"math"
	"time"
)

// Points measure an account's strength in one mode. They are never negative.
type Points int

// Score is what a result is worth to the formula.
type Score float64

// The three results.
const (
	Loss Score = 0
	Draw Score = 0.5
	Win  Score = 1
)

const (
	// StartingPoints is where every account begins, in every mode.
	StartingPoints Points = 1200
	// CalibrationGames is how many games a rating stays provisional for.
	CalibrationGames = 20

	maxUncertainty = 350.0
	minUncertainty = 60.0
	keptPerGame    = 0.92

	// The stake K grows in a straight line with uncertainty.
	minStake   = 12.0
	stakeRange = 40.7
	// A lead of this many points makes a win ten times likelier than a loss.
	tenfoldLead = 400.0

	freeIdleDays          = 6
	uncertaintyPerIdleDay = 10.0
)

// Rating is an account's standing in one mode.
type Rating struct {
	Points      Points
	Uncertainty float64
	Games       int
}

// New is the rating of an account that has not played.
func New() Rating { return Settled(StartingPoints, 0) }

// Settled is the rating of an account that has played so many games without a long break.
func Settled(points Points, games int) Rating {
	uncertainty := max(minUncertainty, maxUncertainty*math.Pow(keptPerGame, float64(games)))
	return Rating{Points: points, Uncertainty: uncertainty, Games: games}
}

// Provisional reports whether the rating is still being calibrated.
func (r Rating) Provisional() bool { return r.Games < CalibrationGames }

// AfterBreak makes a rating less certain after so many whole days without a game.
func (r Rating) AfterBreak(days int) Rating {
	regained := uncertaintyPerIdleDay * float64(max(0, days-freeIdleDays))
	r.Uncertainty = min(maxUncertainty, r.Uncertainty+regained)
	return r
}

// AfterGame applies one result against an opponent of that strength: in teams, the other team's mean.
func (r Rating) AfterGame(opponent float64, score Score) Rating {
	stake := minStake + stakeRange*(r.Uncertainty-minUncertainty)/(maxUncertainty-minUncertainty)
	change := math.Round(stake * (float64(score) - Expected(float64(r.Points), opponent)))
	return Rating{
		Points:      max(0, r.Points+Points(change)),
		Uncertainty: max(minUncertainty, keptPerGame*r.Uncertainty),
		Games:       r.Games + 1,
	}
}

// Expected is the mean score of one strength against another.
func Expected(strength, opponent float64) float64 {
	return 1 / (1 + math.Pow(10, (opponent-strength)/tenfoldLead))
}

// Mean is the strength of a team.
func Mean(team []Points) float64 {
	var total Points
	for _, points := range team {
		total += points
	}
	return float64(total) / float64(len(team))
}

func wholeDays(d time.Duration) int { return int(d / (24 * time.Hour)) }
