package generate

import (
	"fmt"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// archetype is a kind of rider: how common, how built, and each attribute's distance from his level.
type archetype struct {
	share    int
	heightCm int
	// leanness is the body mass index in tenths.
	leanness int
	offsets  [pack.AttributeCount]int
}

// Offsets: flat, hills, medium mountain, mountain, cobbles, time trial, prologue, sprint,
// acceleration, stamina, resistance, recovery, descending, breakaway, positioning.
var archetypes = []archetype{
	{16, 181, 228, [...]int{7, -3, -9, -14, 0, -5, 2, 12, 10, 0, -1, -2, 1, -5, 7}}, // sprinter
	{15, 176, 195, [...]int{-7, 1, 6, 11, -12, -6, -7, -10, 1, 4, 3, 5, 0, 2, -4}},  // climber
	{7, 180, 202, [...]int{-1, 2, 6, 9, -7, 5, 2, -7, -1, 6, 6, 9, 2, -3, 1}},       // stage racer
	{15, 177, 210, [...]int{-1, 11, 4, -4, -3, -4, 0, 2, 9, 2, 3, -1, 2, 2, 3}},     // puncheur
	{13, 186, 224, [...]int{7, 1, -6, -12, 12, 0, 1, 1, 0, 6, 5, -2, 1, 2, 6}},      // cobbles rider
	{10, 187, 218, [...]int{7, -3, -4, -7, 0, 11, 9, -5, -5, 3, 5, 0, -1, 2, -2}},   // time trialist
	{10, 180, 207, [...]int{1, 4, 9, 1, -3, -2, -3, -4, 0, 6, 4, 2, 7, 12, -2}},     // breakaway rider
	{14, 183, 215, [...]int{5, 1, 1, -1, 1, 0, -1, -3, -3, 7, 5, 4, 1, 3, 3}},       // helper
}

func (s shape) riders(stream *random.Stream, teams []pack.Team) []pack.Rider {
	var riders []pack.Rider
	names := map[string]bool{}
	for _, team := range teams {
		shape := s.divisions[team.Division]
		median := pack.Cents(shape.median) * 1000 * pack.Euro
		wealth := min(int(20*(team.Budget-median)/median), 15)
		for place := range shape.rounds.Default {
			// A squad has a few leaders well above a long tail of helpers.
			level := shape.level + wealth + shape.lead*3/(place+3) - place + bell(stream, 35)
			nation := drawNation(stream)
			if stream.Below(100) < 25+20*int(team.Division) {
				nation = nationOf(team.Country)
			}
			rider := drawRider(stream, level, nation, names)
			rider.Team = team.ID
			riders = append(riders, rider)
		}
	}
	for range s.freeAgents {
		riders = append(riders, drawRider(stream, 560+bell(stream, 40), drawNation(stream), names))
	}
	// Ids follow the shuffled order: an id must not hint at ratings that a career hides.
	random.Shuffle(stream, riders)
	for i := range riders {
		riders[i].ID = fmt.Sprintf("rider-%05d", i+1)
	}
	return riders
}

func drawRider(stream *random.Stream, level int, nation nation, names map[string]bool) pack.Rider {
	kind := weighted(stream, archetypes, func(a archetype) int { return a.share })
	height := kind.heightCm + bell(stream, 11)
	// The best riders are in their prime; the lower ranks are full of the young.
	age := min(max(24+(level-560)/35+bell(stream, 9), 19+stream.Below(2)), 39)
	rider := pack.Rider{
		Name: nation.freeName(stream, names), Country: nation.code,
		Born:     pack.NewDate(season-age-1, 1, 2+stream.Below(364)),
		HeightCm: height,
		WeightKg: (kind.leanness + bell(stream, 10)) * height * height / 100_000,
	}
	for attribute, offset := range kind.offsets {
		rider.Ratings[attribute] = uint8(min(max((level+offset*10+bell(stream, 45)+5)/10, 30), 95))
	}
	return rider
}

// marketValues are a rider's worth at a best aptitude of 50, 55, 60 … 95, before scaling to the budgets.
var marketValues = []int64{14, 18, 29, 60, 175, 680, 2_300, 5_400, 9_000, 11_000}

const lowestSalary = 21_000 * pack.Euro

// pay sets salaries from ratings.
func (s shape) pay(stream *random.Stream, p *pack.Pack) {
	var budgets pack.Cents
	for _, team := range p.Teams {
		budgets += team.Budget * 80 / 100
	}
	values, total := make([]int64, len(p.Riders)), int64(0)
	for i, rider := range p.Riders {
		values[i] = drawValue(stream, rider.Ratings)
		total += values[i]
	}
	const rounding = 100 * pack.Euro
	payroll := budgets * s.payrollPercent / 100 / rounding
	for i, value := range values {
		p.Riders[i].Salary = max(payroll*pack.Cents(value)/pack.Cents(total)*rounding, lowestSalary)
	}
}
