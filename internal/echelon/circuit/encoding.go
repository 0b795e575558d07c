package circuit

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// maxNameBytes holds two of a pack's longest names, from which a newcomer's is made.
	maxNameBytes = 1000
	// maxCount bounds every stored count. It is far above what a career can come to.
	maxCount = 1 << 30
)

var storedPhases = []Phase{Racing, Market, Winter}

// visitor describes the stored forms once, for writing and for reading.
type visitor struct {
	*codec.Codec
	c *Circuit
}

func (v visitor) present(p *present) {
	codec.Between(v.Codec, &p.earlier, 0, MaxSeasons-1)
	choice(v, &p.phase, storedPhases)
	codec.Between(v.Codec, &p.round, 0, LastRound)
	drafted := len(v.c.career.Pack.Riders)
	codec.Between(v.Codec, &p.nextID, RiderID(drafted), maxCount)
	codec.Length(v.Codec, &p.riders, v.c.mostRiders())
	codec.Between(v.Codec, &p.adults, 0, len(p.riders))
	last := RiderID(-1)
	for i := 0; i < len(p.riders) && v.Err() == nil; i++ {
		codec.DeltaBetween(v.Codec, &p.riders[i].id, &last, last+1, p.nextID-1)
		v.rider(&p.riders[i])
		v.require(i < p.adults || p.riders[i].contract.Team == state.NoTeam, "a junior is in a team")
	}
	v.require(p.round == 0 || p.phase == Market, "it has a round outside the market")
	v.require(p.earlier > 0 || p.adults == drafted && p.riders[drafted-1].id == RiderID(drafted-1), "its first season has not the pack's riders")
	if v.Reading() {
		p.teams = make([]team, len(v.c.career.Teams))
	}
	for i := range p.teams {
		v.team(&p.teams[i])
	}
}

func (v visitor) rider(r *rider) {
	if drafted := v.c.career.Pack.Riders; int(r.id) >= len(drafted) {
		v.text(&r.Name)
		v.text(&r.Country)
		v.date(&r.Born)
		v.counts(&r.HeightCm, &r.WeightKg)
		r.ID = newcomerID(r.id)
	} else if v.Reading() {
		r.Rider = drafted[r.id]
	}
	for attribute := range r.Ratings {
		codec.Between(v.Codec, &r.Ratings[attribute], 1, 100)
	}
	codec.Between(v.Codec, &r.talent, 0, talentCount-1)
	codec.Between(v.Codec, &r.progress, -1000, 1000)
	v.counts(&r.RaceDays, &r.idle)
	codec.Int(v.Codec, &r.InjuredUntil)
	codec.Flags(v.Codec, &r.retiring)
	v.contract(&r.contract)
	v.contract(&r.next)
	v.require(r.next.Team == state.NoTeam || r.next.Until > v.c.year() && r.contract.Until <= v.c.year(), "a new contract has no season of its own")
	codec.Between(v.Codec, &r.signedIn, 0, closingRound)
}

func (v visitor) contract(c *Contract) {
	v.teamOrNone(&c.Team)
	if c.Team == state.NoTeam {
		*c = noContract
		return
	}
	year := v.c.year()
	v.money(&c.Salary)
	codec.DeltaBetween(v.Codec, &c.Until, &year, year, year+MaxYears)
	choice(v, &c.Role, Roles)
}

func (v visitor) team(t *team) {
	for _, s := range []*standing{&t.standing, &t.coming} {
		codec.Between(v.Codec, &s.division, 0, pack.DivisionCount-1)
		codec.Between(v.Codec, &s.cash, -maxMoney, maxMoney)
		v.money(&s.budget, &s.buyouts)
	}
	for i := range t.objectives {
		objective := &t.objectives[i]
		objective.Ambition = ambitions[i]
		v.counts(&objective.Rank)
		v.money(&objective.IfMet, &objective.IfMissed)
	}
	choice(v, &t.ambition, ambitions)
	v.counts(&t.changes, &t.misses, &t.wins, &t.podiums, &t.warnings)
	codec.Between(v.Codec, &t.terrain, 0, pack.TerrainCount-1)
	v.money(&t.bonus)

	codec.Between(v.Codec, &t.scouts, 0, MaxStaff)
	codec.Between(v.Codec, &t.coaches, 0, MaxStaff)
	codec.Between(v.Codec, &t.reportsUsed, 0, t.scouts*ReportsPerScout)
	last := RiderID(-1)
	codec.Slice(v.Codec, &t.scouted, MaxStaff*ReportsPerScout*MaxSeasons, func(id *RiderID) { codec.DeltaBetween(v.Codec, id, &last, last+1, maxCount) })
	choice(v, &t.training, trainings)
	codec.Between(v.Codec, &t.supplier, 0, len(deals)-1)

	codec.Flags(v.Codec, &t.ready)
	codec.Between(v.Codec, &t.delegated, 0, 1<<len(Parts)-1)
	codec.Between(v.Codec, &t.decided, 0, 1<<len(Parts)-1)
	codec.Slice(v.Codec, &t.offers, v.c.norms.divisions[t.coming.division].maxSquad, v.offer)
	codec.Slice(v.Codec, &t.news, maxNews, v.news)
}

func (v visitor) offer(o *Offer) {
	codec.Between(v.Codec, &o.Rider, 0, maxCount)
	v.money(&o.Salary)
	codec.Between(v.Codec, &o.Years, 1, MaxYears)
	choice(v, &o.Role, Roles)
}

func (v visitor) news(n *News) {
	named := n.Rider != nil
	codec.Flags(v.Codec, &named)
	choice(v, &n.Kind, NewsKinds)
	v.counts(&n.Year, &n.Count)
	v.teamOrNone(&n.Team)
	v.money(&n.Amount)
	if named {
		n.Rider = cmp.Or(n.Rider, &Name{})
		codec.Between(v.Codec, &n.Rider.ID, 0, maxCount)
		v.text(&n.Rider.Name)
		v.text(&n.Rider.Country)
	}
}

// choice visits a value as its index in a list.
func choice[T comparable](v visitor, value *T, list []T) {
	index := slices.Index(list, *value)
	codec.Between(v.Codec, &index, 0, len(list)-1)
	*value = list[index]
}

func (v visitor) teamOrNone(team *Team) {
	codec.Between(v.Codec, team, state.NoTeam, Team(len(v.c.career.Teams)-1))
}

func (v visitor) counts(counts ...*int) {
	for _, count := range counts {
		codec.Between(v.Codec, count, 0, maxCount)
	}
}

func (v visitor) money(amounts ...*pack.Cents) {
	for _, amount := range amounts {
		codec.Between(v.Codec, amount, 0, maxMoney)
	}
}

// date visits a day of birth.
func (v visitor) date(born *pack.Date) {
	first := v.c.norms.firstDay
	codec.Between(v.Codec, born, first-366*100, first+366*MaxSeasons)
}

func (v visitor) text(text *string) {
	codec.Text(v.Codec, text)
	if v.Reading() {
		v.require(len(*text) <= maxNameBytes && utf8.ValidString(*text) && !strings.ContainsFunc(*text, unicode.IsControl), "a name is not plain text")
	}
}

func (v visitor) require(holds bool, fault string) {
	if !holds && v.Reading() {
		v.Fail(errors.New(fault))
	}
}
