// Package circuit holds the rules of a career of many seasons: what becomes of its teams and riders from
// one year to the next. A year is a loop of four phases, each in its file: objectives, racing, market, winter.
//
// It is pure and uses integers only. True ratings move riders in races and grow in winter. Every view, price
// and choice of a staff goes through knowledge.go, and so holds no more than the ranges do.
package circuit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// MaxSeasons is the length of the longest career.
const MaxSeasons = 100

// Team is an index in the pack's teams, which never changes.
type Team = season.Team

// RiderID names a rider for life. A rider of the pack has his index there, and newcomers follow.
type RiderID int

// Circuit is a career as it stands. It is not safe for concurrent use, even to read.
type Circuit struct {
	present
	career *career.Career
	norms  norms
	world  season.World
	season *season.Season

	// The rest follows from the above. signed lists each team's riders of next season.
	signed   [][]season.Rider
	readings []reading
	prices   *priceList
	brands   []string
}

// present is all that is stored beside the season. Its size does not grow with the years.
type present struct {
	// earlier counts the seasons before this one.
	earlier int
	// phase is Racing from the start of a year, since Objectives ends by itself.
	phase Phase
	round int
	teams []team
	// riders are in order of id, and indexed by season.Rider. The first adults of them are in the season's pack,
	// and the others are this year's juniors.
	riders []rider
	adults int
	nextID RiderID
}

type rider struct {
	// Rider has the true ratings. Its Salary and Team are not used.
	pack.Rider
	state.Past
	id RiderID
	// talent is secret, and scales his growth.
	talent int
	// progress is how far the middle of his best range moved last winter.
	progress pack.Tenths
	// idle counts the seasons in a row, this one included, in which he has had no team.
	idle     int
	retiring bool
	// contract is this season's. next is the one signed in this year's market, in round signedIn.
	contract, next Contract
	signedIn       int
}

type team struct {
	standing
	// coming is the standing of next season, from the opening of the market.
	coming standing
	sponsorship
	// warnings counts the seasons in a row that ended in debt.
	warnings int

	scouts, coaches, reportsUsed int
	scouted                      []RiderID
	training                     Training
	supplier                     int

	ready              bool
	delegated, decided partSet
	offers             []Offer
	// news is kept only for the teams that people drafted, oldest first.
	news []News
}

// standing is what a team starts a season with.
type standing struct {
	division pack.Division
	budget   pack.Cents
	// cash is what earlier seasons left, or a debt. buyouts are owed to riders released in the market before it.
	cash, buyouts pack.Cents
}

// New starts a career, before the first race of its first season.
func New(drafted *career.Career) *Circuit {
	c := firstYear(drafted)
	c.season = season.New(c.world)
	return c
}

// firstYear gives a circuit that lacks only its season.
func firstYear(drafted *career.Career) *Circuit {
	c := &Circuit{career: drafted, norms: normsOf(drafted)}
	c.phase, c.nextID = Racing, RiderID(len(drafted.Pack.Riders))
	for _, t := range drafted.Teams {
		c.teams = append(c.teams, team{standing: standing{division: t.Division, budget: t.Budget}, training: AllRound})
	}
	talents := c.stream("talents")
	c.riders = make([]rider, len(drafted.Pack.Riders))
	for i, person := range drafted.Pack.Riders {
		c.riders[i] = rider{Rider: person, id: RiderID(i), talent: talents.Below(talentCount), idle: 1, contract: noContract, next: noContract}
		if first, signed := drafted.Contract(i); signed {
			until, _, _ := first.Last.Civil()
			c.riders[i].contract, c.riders[i].idle = Contract{Team: Team(first.Team), Salary: first.Salary, Until: until, Role: Helper}, 0
		}
	}
	c.openYear()
	return c
}

// derive makes what follows from the stored state, but for the season.
func (c *Circuit) derive() {
	c.world, c.readings, c.prices = c.makeWorld(), make([]reading, len(c.riders)), nil
	c.listSigned()
}

// Season is the present one. Another takes its place when the year turns.
func (c *Circuit) Season() *season.Season { return c.season }

// World is that of the present season. It holds true ratings.
func (c *Circuit) World() season.World { return c.world }

// IDOf gives the id of one of the present season's riders.
func (c *Circuit) IDOf(rider season.Rider) RiderID { return c.riders[rider].id }

func (c *Circuit) find(id RiderID) (season.Rider, bool) {
	at, found := slices.BinarySearchFunc(c.riders, id, func(r rider, id RiderID) int { return cmp.Compare(r.id, id) })
	return season.Rider(at), found
}

func (c *Circuit) year() int { return c.career.Pack.Season + c.earlier }

// age is a rider's on the first day of this year.
func (c *Circuit) age(rider season.Rider) int {
	return c.riders[rider].Age(pack.NewDate(c.year(), 1, 1))
}

// stream gives each purpose its own draws in each year.
func (c *Circuit) stream(purpose string, keys ...int) *random.Stream {
	name := []string{"circuit/v1", strconv.Itoa(c.earlier), purpose}
	for _, key := range keys {
		name = append(name, strconv.Itoa(key))
	}
	return random.New(c.career.Seed, strings.Join(name, "/"))
}

func (c *Circuit) teamCount() Team { return Team(len(c.teams)) }

func (c *Circuit) riderCount() season.Rider { return season.Rider(len(c.riders)) }

func clamp[T cmp.Ordered](value, low, high T) T { return min(max(value, low), high) }

func percent(amount pack.Cents, share int) pack.Cents { return amount * pack.Cents(share) / 100 }
