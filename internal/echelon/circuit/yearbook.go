package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// MaxYearbookBytes is above the yearbook of any pack that a server takes.
	MaxYearbookBytes         = 1 << 20
	oldestYoung              = 24
	nobody           RiderID = -1
)

// yearbook is what is kept of a season once its year has turned. It never changes, and holds nothing secret.
type yearbook struct {
	year int
	// riders are those who had a team, in order of id.
	riders []riderLine
	teams  []teamLine
	// podiums is indexed by race.
	podiums [][]RiderID
	// best and young head the riders' ranking, or are nobody.
	best, young RiderID
	left        []identity
	// over is false only for the season in progress, whose yearbook is never stored.
	over bool
}

type riderLine struct {
	id     RiderID
	team   Team
	salary pack.Cents
	// level is the middle of his best public range.
	level                  pack.Tenths
	points, wins, raceDays int
}

type teamLine struct {
	division, next             pack.Division
	rank, points, wins         int
	sponsor, salaries, balance pack.Cents
}

// identity is a rider who left the sport after that season.
type identity struct {
	id            RiderID
	name, country string
	born          pack.Date
}

// yearbook sums up the present season, as far as it has gone.
func (c *Circuit) yearbook() *yearbook {
	book := &yearbook{year: c.year(), teams: make([]teamLine, len(c.teams)), best: nobody, young: nobody, over: c.season.Over()}
	for rider := range season.Rider(c.adults) {
		if r, record := &c.riders[rider], c.record(rider); r.contract.Team != state.NoTeam {
			book.riders = append(book.riders, riderLine{r.id, r.contract.Team, r.contract.Salary, c.read(rider, false).level, record.Points, record.Wins, record.RaceDays})
		}
	}
	for rank, team := range c.season.TeamRanking() {
		record, accounts := c.season.TeamRecord(team), c.accounts(team)
		book.teams[team] = teamLine{c.teams[team].division, c.divisionAhead(team), rank + 1, record.Points, record.Wins, accounts.Sponsor, accounts.Salaries, accounts.Balance}
	}
	for _, result := range c.season.Results() {
		var podium []RiderID
		for _, place := range result.General[:min(len(result.General), 3)] {
			podium = append(podium, c.IDOf(place.Rider))
		}
		book.podiums = append(book.podiums, podium)
	}
	for _, rider := range slices.Backward(c.season.RiderRanking()) {
		book.best = c.IDOf(rider)
		if c.age(rider) <= oldestYoung {
			book.young = book.best
		}
	}
	return book
}

func (b *yearbook) line(id RiderID) (riderLine, bool) {
	at, found := slices.BinarySearchFunc(b.riders, id, func(line riderLine, id RiderID) int { return cmp.Compare(line.id, id) })
	if !found {
		return riderLine{team: state.NoTeam}, false
	}
	return b.riders[at], true
}

func (c *Circuit) encodeYearbook(book *yearbook) []byte {
	writer := codec.Writer(nil)
	visitor{writer, c}.yearbook(book)
	return seal(writer.Bytes(), compress.Tight)
}

func (c *Circuit) decodeYearbook(stored []byte) (*yearbook, error) {
	const perRider, perTeam, perRace = 48, 64, 16
	reader, err := unseal(stored, perRider*c.mostRiders()+perTeam*len(c.teams)+perRace*len(c.career.Pack.Races))
	if err != nil {
		return nil, err
	}
	book := &yearbook{teams: make([]teamLine, len(c.teams)), over: true}
	visitor{reader, c}.yearbook(book)
	return book, reader.Finish()
}

// yearbook visits the riders column by column, which compresses better than row by row.
func (v visitor) yearbook(b *yearbook) {
	v.counts(&b.year)
	last := nobody
	codec.Slice(v.Codec, &b.riders, v.c.mostRiders(), func(line *riderLine) { codec.DeltaBetween(v.Codec, &line.id, &last, last+1, maxCount) })
	for _, column := range []func(*riderLine){
		func(line *riderLine) { codec.Between(v.Codec, &line.team, 0, Team(len(b.teams)-1)) },
		func(line *riderLine) { v.salary(&line.salary) },
		func(line *riderLine) { codec.Between(v.Codec, &line.level, 0, 1000) },
		func(line *riderLine) { v.counts(&line.points) },
		func(line *riderLine) { v.counts(&line.wins) },
		func(line *riderLine) { v.counts(&line.raceDays) },
	} {
		for i := range b.riders {
			column(&b.riders[i])
		}
	}
	for i := range b.teams {
		line := &b.teams[i]
		codec.Between(v.Codec, &line.division, 0, pack.DivisionCount-1)
		codec.Between(v.Codec, &line.next, 0, pack.DivisionCount-1)
		v.counts(&line.rank, &line.points, &line.wins)
		codec.Ints(v.Codec, &line.sponsor, &line.salaries, &line.balance)
	}
	id := func(id *RiderID) { codec.Between(v.Codec, id, nobody, maxCount) }
	codec.Slice(v.Codec, &b.podiums, len(v.c.career.Pack.Races), func(podium *[]RiderID) { codec.Slice(v.Codec, podium, 3, id) })
	id(&b.best)
	id(&b.young)
	last = nobody
	codec.Slice(v.Codec, &b.left, v.c.mostRiders(), func(who *identity) {
		codec.DeltaBetween(v.Codec, &who.id, &last, last+1, maxCount)
		if drafted := v.c.career.Pack.Riders; int(who.id) < len(drafted) {
			who.name, who.country, who.born = drafted[who.id].Name, drafted[who.id].Country, drafted[who.id].Born
			return
		}
		v.text(&who.name)
		v.text(&who.country)
		v.date(&who.born)
	})
}

// salary visits an amount in hundreds of euros if it is a whole number of them, and otherwise as minus its cents.
func (v visitor) salary(amount *pack.Cents) {
	const step = 100 * pack.Euro
	stored := -*amount
	if *amount%step == 0 {
		stored = *amount / step
	}
	codec.Between(v.Codec, &stored, -maxMoney, maxMoney/step)
	*amount = max(stored*step, -stored)
}
