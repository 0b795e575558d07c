package generate

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// HighestSalary bounds a list's salaries, so that the budgets that pay them are within a pack's limits.
const HighestSalary = 100_000_000 * pack.Euro

// marketValue is in fiftieths of the units of marketValues.
func marketValue(best pack.Tenths) int64 {
	above := int64(min(max(best, 500), 949) - 500)
	step, part := above/50, above%50
	return marketValues[step]*(50-part) + marketValues[step+1]*part
}

// drawValue has enough noise to leave bargains and bad buys.
func drawValue(stream *random.Stream, ratings pack.Ratings) int64 {
	return marketValue(bestAptitude(ratings)) * int64(100+bell(stream, 40)) / 100
}

// value is what a missing salary is in proportion to. Where the list has prices, salaries keep their order.
func (s *scale) value(stream *random.Stream, listed *Listed, ratings pack.Ratings) (int64, Origin) {
	switch drawn := drawValue(stream, ratings); {
	case listed.Salary != 0:
		return 0, ""
	case s.list.WorthFrom == FromPrice && listed.Worth != 0:
		return marketValue(s.levelOfWorth(listed.Worth)), FromPrice
	default:
		return drawn, FromRatings
	}
}

// payScale is what some riders are paid for their market value.
type payScale struct {
	// perThousand is the salary of a market value of 1,000.
	perThousand, lowest, highest pack.Cents
}

// payScaleOf follows the salaries that are not zero, or the default pack's if there is none.
func payScaleOf(riders []pack.Rider) payScale {
	var rates []pack.Cents
	scale := payScale{lowest: lowestSalary}
	for i := range riders {
		if salary := min(riders[i].Salary, HighestSalary); salary > 0 {
			rates = append(rates, salary*1000/pack.Cents(marketValue(bestAptitude(riders[i].Ratings))))
			scale.lowest, scale.highest = min(scale.lowest, salary), max(scale.highest, salary)
		}
	}
	if len(rates) == 0 {
		return payScaleOf(Default().Riders)
	}
	scale.perThousand, scale.highest = median(rates), min(3*scale.highest, HighestSalary)
	return scale
}

func (p payScale) salary(value int64) pack.Cents {
	return min(max(threeFigures(p.perThousand*pack.Cents(value)/1000), p.lowest), p.highest)
}

// threeFigures rounds an amount up to three significant figures, and to whole euros.
func threeFigures(amount pack.Cents) pack.Cents {
	unit := pack.Euro
	for amount > 1000*unit {
		unit *= 10
	}
	return (amount + unit - 1) / unit * unit
}

// fund gives each division the money for the dearest riders that those above it leave. The teams
// must be in order of strength, and the first of a division gets about twice the budget of the last.
func fund(p *pack.Pack) {
	const largestBudget = 10_000_000_000 * pack.Euro
	salaries := make([]pack.Cents, len(p.Riders))
	for i := range p.Riders {
		salaries[i] = p.Riders[i].Salary
	}
	slices.SortFunc(salaries, func(a, b pack.Cents) int { return cmp.Compare(b, a) })
	teams := p.Teams
	for division := range pack.DivisionCount {
		count := len(teams)
		if next := slices.IndexFunc(teams, func(team pack.Team) bool { return team.Division != division }); next >= 0 {
			count = next
		}
		if count == 0 {
			continue
		}
		rounds := p.Rounds[division].Default
		signed := salaries[:count*rounds]
		var payroll pack.Cents
		for _, salary := range signed {
			payroll += salary
		}
		// Even the poorest can fill its squad at the median salary, and the richest around the dearest rider.
		mean, usual := payroll/pack.Cents(count), signed[len(signed)/2]*pack.Cents(rounds)
		for rank := range count {
			percent := pack.Cents(150 - 75*rank/max(count-1, 1))
			squad := max(mean*percent/100, usual*(percent+145)/200)
			if rank == 0 {
				squad = max(squad, signed[0]+usual)
			}
			teams[rank].Budget = min(max(threeFigures(squad*100/80), pack.Euro), largestBudget)
		}
		teams, salaries = teams[count:], salaries[len(signed):]
	}
}
