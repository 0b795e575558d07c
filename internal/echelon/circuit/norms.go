package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/career"
)

// sparePercent is how many more riders than places the circuit keeps, so that a market has a choice.
const sparePercent = 20

// norms are what the pack and the draft make usual. Later years are held to them, whatever the pack's scale.
type norms struct {
	divisions [pack.DivisionCount]divisionNorm
	firstDay  pack.Date
	// places is the sum of the usual squads.
	places int
	// best is made on demand.
	best []model
}

// divisionNorm is zero for a division without teams.
type divisionNorm struct {
	teams                     int
	minSquad, usual, maxSquad int
	poorest, quartile, median pack.Cents
	mean, richest             pack.Cents
}

func normsOf(drafted *career.Career) (n norms) {
	n.firstDay = drafted.Pack.FirstDay()
	for division := range pack.DivisionCount {
		var budgets []pack.Cents
		var sum pack.Cents
		bounds, riders := draft.RoundBounds(drafted.Pack, division), 0
		for _, team := range drafted.Teams {
			if team.Division == division {
				budgets, sum, riders = append(budgets, team.Budget), sum+team.Budget, riders+len(team.Squad)
				// A draft that ran short of riders has lowered the bound.
				bounds.Min = min(bounds.Min, len(team.Squad))
			}
		}
		if count := len(budgets); count > 0 {
			slices.Sort(budgets)
			n.divisions[division] = divisionNorm{
				teams: count, minSquad: max(bounds.Min, drafted.Pack.MostStarters(division), 1), usual: (riders + count - 1) / count, maxSquad: bounds.Max,
				poorest: budgets[0], quartile: budgets[count/4], median: budgets[(count-1)/2], mean: sum / pack.Cents(count), richest: budgets[count-1],
			}
			n.places += count * n.divisions[division].usual
		}
	}
	return n
}

func (n *norms) population() int { return n.places + (n.places*sparePercent+99)/100 }

// model is a rider of the pack, with his best aptitude.
type model struct {
	rider *pack.Rider
	level pack.Tenths
}

// models lists as many of the pack's riders as there are places, from the best.
func (c *Circuit) models() []model {
	if c.norms.best == nil {
		riders := c.career.Pack.Riders
		models := make([]model, len(riders))
		for i := range riders {
			models[i] = model{&riders[i], levelOf(riders[i].Ratings)}
		}
		slices.SortStableFunc(models, func(a, b model) int { return cmp.Compare(b.level, a.level) })
		c.norms.best = models[:min(len(models), c.norms.places)]
	}
	return c.norms.best
}

func levelOf(ratings pack.Ratings) pack.Tenths {
	aptitudes := ratings.Aptitudes()
	return slices.Max(aptitudes[:])
}
