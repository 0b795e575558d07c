package draft

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// The careful policy's constants. `rejeu bench draft` shows what they achieve.
const (
	// roundsAhead is the margin by which later picks are priced further down the queue of rivals.
	roundsAhead = 3
	// keptPercent of the opening money per place is kept for each later pick, whatever the prices.
	keptPercent = 60
	// allowedPercent of the money per place may always be spent: saving harder would only take the
	// cheapest riders from teams that can afford no others.
	allowedPercent = 90
	// floorPercent of the money per place is the least that a team pays for a late pick in a tight market.
	floorPercent = 80
)

// forecast is the careful policy's reading of the market, made as each round opens.
type forecast struct {
	// tight is set when the cheapest way to fill every place costs over half of all the money left.
	tight bool
	// salaries are those available as the round opened, lowest first, and signed those taken since.
	salaries, signed []pack.Cents
	perPlace         []pack.Cents // scratch space
}

func (f *forecast) dropSigned() {
	slices.Sort(f.signed)
	kept, rest := f.salaries[:0], f.salaries
	for _, salary := range f.signed {
		at := countUpTo(rest, salary-1)
		kept, rest = append(kept, rest[:at]...), rest[at+1:]
	}
	kept = append(kept, rest...)
	f.salaries, f.signed = kept, f.signed[:0]
}

// update prices the later picks of each team of the group. A team's rivals are the group's unfinished
// teams with at most 1.5 times its money per place. They will take the cheapest riders as fast as it
// does, so its j-th later pick costs about the (j × rivals)-th lowest salary.
func (f *forecast) update(group []int, squads []squad, picksLeft int) {
	f.dropSigned()
	var cost, money pack.Cents
	for _, salary := range f.salaries[:picksLeft] {
		cost += salary
	}
	for i := range squads {
		if squads[i].places > 0 {
			money += squads[i].left
		}
	}
	f.tight = 2*cost > money

	f.perPlace = f.perPlace[:0]
	for _, team := range group {
		if s := &squads[team]; s.places > 0 {
			f.perPlace = append(f.perPlace, s.perPlace())
		}
	}
	slices.Sort(f.perPlace)
	for _, team := range group {
		if s := &squads[team]; s.places > 0 {
			rivals := countUpTo(f.perPlace, s.perPlace()*3/2)
			s.foreseen = max(f.price(s.places-1, rivals), s.opening*pack.Cents(s.places-1)*keptPercent/100)
		}
	}
}

func (f *forecast) price(picks, rivals int) (sum pack.Cents) {
	for later := 1; later <= picks; later++ {
		sum += f.salaries[min((later+roundsAhead)*rivals, len(f.salaries))-1]
	}
	return sum
}

// limit is the most that the squad should pay for this round's pick.
func (f *forecast) limit(s *squad) pack.Cents {
	return max(s.left-s.foreseen, s.perPlace()*allowedPercent/100)
}

// leftToOthers counts the cheapest listings that the squad passes over. When nearly every rider must
// find a team, bargain hunting by the rich leaves the dear riders to the poor, so in a tight market a
// team pays near its means for the second half of its squad.
func (f *forecast) leftToOthers(s *squad, p *pool, affordable int) int {
	if !f.tight || s.size < s.places {
		return 0
	}
	return p.upTo(min(s.perPlace(), p.dearestBefore(affordable))*floorPercent/100 - 1)
}
