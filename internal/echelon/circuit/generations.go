package circuit

import (
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// A year brings at least one junior for every leastClassShare riders.
	leastClassShare = 16
	// peakMargin is how far a rider's peak is above his mean over the years, which is what a pack shows.
	peakMargin pack.Tenths = 10
	// A junior's ratings each differ by up to likeness from those of the rider that he takes after.
	likeness = 30

	firstRetiringAge = 31
	// A rider who finds no team gives up after patience seasons without one. From settledAge, one is enough.
	patience, settledAge = 4, 23
	newcomerPrefix       = "newcomer/"
)

// retiringPercents is the chance that a season is a rider's last, by age from firstRetiringAge.
var retiringPercents = []int{5, 10, 18, 28, 40, 55, 70, 85, 100}

// announceRetirements chooses those for whom the season that opens is the last. Nobody breaks a contract.
func (c *Circuit) announceRetirements() {
	stream := c.stream("retirements")
	for rider := range c.riderCount() {
		r, over := &c.riders[rider], c.age(rider)-firstRetiringAge
		if over >= 0 && r.contract.Until <= c.year() && stream.Below(100) < retiringPercents[min(over, len(retiringPercents)-1)] {
			r.retiring = true
			c.tell(r.contract.Team, c.newsOf("retiring", rider))
		}
	}
}

// leaves reports whether a rider quits the sport this winter.
func (c *Circuit) leaves(rider season.Rider) bool {
	r, age := &c.riders[rider], c.age(rider)
	return c.nextContract(rider).Team == state.NoTeam && (r.retiring || age >= firstRetiringAge || r.idle >= patience || r.idle > 0 && age >= settledAge)
}

// addJuniors brings the circuit back to its usual numbers. Juniors can be scouted all year, and race from the next.
func (c *Circuit) addJuniors() {
	staying := 0
	for i := range c.riders {
		if !c.riders[i].retiring {
			staying++
		}
	}
	population := c.norms.population()
	c.addNewcomers(max(population-staying, population/leastClassShare, 1))
}

// addNewcomers draws riders who will, at their peak, be like those of the pack.
func (c *Circuit) addNewcomers(count int) {
	stream, models, names := c.stream("newcomers", int(c.nextID)), c.models(), c.newNames()
	for range count {
		body, compatriot := models[stream.Below(len(models))].rider, models[stream.Below(len(models))].rider
		r := rider{id: c.nextID, talent: stream.Below(talentCount), contract: noContract, next: noContract}
		r.Rider = pack.Rider{
			ID: newcomerID(r.id), Name: names.draw(compatriot.Country, stream), Country: compatriot.Country,
			Born:     pack.NewDate(c.year()-firstAge-1, 1, 2+stream.Below(364)),
			HeightCm: body.HeightCm + stream.Between(-2, 2), WeightKg: body.WeightKg + stream.Between(-2, 2),
		}
		for attribute, rating := range body.Ratings {
			r.Ratings[attribute] = moved(rating, peakMargin-growthToPeak(firstAge, r.talent)+pack.Tenths(stream.Between(-likeness, likeness)), stream)
		}
		c.riders, c.readings = append(c.riders, r), append(c.readings, reading{})
		c.nextID++
	}
}

func newcomerID(id RiderID) string { return newcomerPrefix + strconv.Itoa(int(id)) }

// names makes new ones from the first word of one name of the pack and the rest of another.
type names struct {
	all       []string
	byCountry map[string][]string
	taken     map[string]bool
}

func (c *Circuit) newNames() *names {
	n := &names{byCountry: map[string][]string{}, taken: make(map[string]bool, len(c.riders))}
	for i := range c.career.Pack.Riders {
		r := &c.career.Pack.Riders[i]
		n.all, n.byCountry[r.Country], n.taken[r.Name] = append(n.all, r.Name), append(n.byCountry[r.Country], r.Name), true
	}
	for i := range c.riders {
		n.taken[c.riders[i].Name] = true
	}
	return n
}

// draw looks abroad when a country's names run out, and takes a namesake when the pack's do.
func (n *names) draw(country string, stream *random.Stream) (name string) {
	const triesAtHome, tries = 8, 16
	for try := 0; try == 0 || n.taken[name] && try < tries; try++ {
		home, other := n.byCountry[country], n.byCountry[country]
		if try >= triesAtHome {
			other = n.all
		}
		first, _, _ := strings.Cut(other[stream.Below(len(other))], " ")
		family := home[stream.Below(len(home))]
		if _, rest, split := strings.Cut(family, " "); split {
			family = rest
		}
		name = first + " " + family
	}
	n.taken[name] = true
	return name
}
