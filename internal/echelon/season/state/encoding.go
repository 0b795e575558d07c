package state

import (
	"errors"
	"math"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
)

// Totals are bounded by what one race can add to them, so that a season which was read can always
// be raced on and read again.
const (
	maxPointsPerRace            = 1 << 18
	maxMoneyPerRace  pack.Cents = 1 << 47
	maxSeconds                  = 1 << 30
)

// Encode gives the stored form of a season of that world.
func (s *Season) Encode(world World) []byte {
	c := codec.Writer(nil)
	newVisitor(c, world).season(s)
	return compress.Quick(c.Bytes())
}

// Decode reads a stored season, which may be a stranger's. The world bounds every list, and the
// season that it gives names only riders and teams that the world has.
func Decode(world World, stored []byte) (s Season, err error) {
	// A rider-day brings up to three places, of about four bytes each.
	const bytesPerRiderDay, bytesPerRow = 24, 100
	rows := len(world.Pack.Riders) + len(world.Squads) + len(world.Pack.Races)
	plain, err := compress.Expand(stored, bytesPerRiderDay*RiderDays(world.Pack)+bytesPerRow*rows)
	if err != nil {
		return s, err
	}
	c := codec.ReaderWithin(plain, math.MaxInt)
	s.Riders, s.Teams = make([]RiderState, len(world.Pack.Riders)), make([]TeamState, len(world.Squads))
	newVisitor(c, world).season(&s)
	return s, c.Finish()
}

// visitor describes the stored form once, for writing and for reading.
type visitor struct {
	*codec.Codec
	pack   *pack.Pack
	teamOf []Team
	// general is the final order of the race being visited, and rank gives each of its riders' index in it.
	general []Place
	rank    []int
}

func newVisitor(c *codec.Codec, world World) *visitor {
	return &visitor{Codec: c, pack: world.Pack, teamOf: world.TeamsOfRiders(), rank: make([]int, len(world.Pack.Riders))}
}

func (v *visitor) season(s *Season) {
	codec.Length(v.Codec, &s.Results, len(v.pack.Races))
	run := len(s.Results)
	for i := 0; i < run && v.Err() == nil; i++ {
		v.result(&s.Results[i], &v.pack.Races[i])
	}
	for i := range s.Riders {
		rider, opening := &s.Riders[i], v.pack.Races[0].Date
		v.record(&rider.Record, run)
		for step := range rider.Form {
			codec.Int(v.Codec, &rider.Form[step])
		}
		codec.Between(v.Codec, &rider.Fatigue, 0, MaxFatigue)
		codec.Delta(v.Codec, &rider.FreeFrom, &opening)
	}
	for i := range s.Teams {
		team := &s.Teams[i]
		v.record(&team.Record, run)
		for _, amount := range []*pack.Cents{&team.Sponsor, &team.Prizes, &team.Salaries, &team.Running, &team.Travel} {
			codec.Between(v.Codec, amount, 0, maxMoneyPerRace*pack.Cents(run+1))
		}
	}
	last := NoTeam
	codec.Slice(v.Codec, &s.Invited, len(s.Teams), func(team *Team) {
		codec.DeltaBetween(v.Codec, team, &last, last+1, Team(len(s.Teams)-1))
	})
}

func (v *visitor) record(r *Record, run int) {
	for _, total := range []*int{&r.Points, &r.Wins, &r.Starts, &r.RaceDays} {
		codec.Between(v.Codec, total, 0, maxPointsPerRace*run)
	}
}

func (v *visitor) result(r *Result, race *pack.Race) {
	codec.Slice(v.Codec, &r.General, mostStarters(v.pack, race), func(place *Place) {
		codec.Between(v.Codec, &place.Rider, 0, Rider(len(v.rank)-1))
	})
	if len(r.General) == 0 {
		return
	}
	v.general = r.General
	for rank, place := range r.General {
		v.rank[place.Rider] = rank
	}
	v.scores(r.General)
	codec.Slice(v.Codec, &r.Teams, min(race.Places, len(r.General)), func(place *TeamPlace) {
		codec.Between(v.Codec, &place.Team, 0, Team(len(v.pack.Teams)-1))
		codec.Between(v.Codec, &place.Seconds, 0, maxSeconds)
		codec.Between(v.Codec, &place.Points, 0, maxPointsPerRace)
		codec.Between(v.Codec, &place.Prize, 0, maxMoneyPerRace)
	})
	if v.Reading() {
		v.checkStarters(r)
		r.Stages = make([]Stage, len(race.Stages))
		for i := range r.Stages {
			r.Stages[i].Terrain = race.Stages[i]
		}
	}
	for i := range r.Stages {
		stage := &r.Stages[i]
		codec.Flags(v.Codec, &stage.Breakaway)
		v.starter(&stage.Leader)
		v.places(&stage.Places)
		v.require(len(stage.Places) > 0, "a stage has no winner")
	}
	if len(race.Stages) > 1 {
		for _, classification := range []*[]Place{&r.Sprint, &r.Climb, &r.Youth} {
			v.places(classification)
		}
	}
}

// checkStarters requires every rider to be named once, and the teams to be exactly the riders'.
func (v *visitor) checkStarters(r *Result) {
	var ofRiders, placed []Team
	for rank, place := range r.General {
		v.require(v.rank[place.Rider] == rank, "a rider is placed twice")
		ofRiders = append(ofRiders, v.teamOf[place.Rider])
	}
	for _, place := range r.Teams {
		placed = append(placed, place.Team)
	}
	slices.Sort(ofRiders)
	slices.Sort(placed)
	v.require(slices.Equal(slices.Compact(ofRiders), placed), "a race's teams are not those of its riders")
}

// starter visits a rider as an index into the general classification, which is shorter than the pack's.
func (v *visitor) starter(rider *Rider) (rank int) {
	rank = v.rank[*rider]
	codec.Between(v.Codec, &rank, 0, len(v.general)-1)
	if v.Reading() {
		*rider = v.general[rank].Rider
	}
	return rank
}

// places visits an order column by column, which compresses better than row by row.
func (v *visitor) places(places *[]Place) {
	seen := make([]bool, len(v.general))
	codec.Slice(v.Codec, places, len(v.general), func(place *Place) {
		rank := v.starter(&place.Rider)
		v.require(!seen[rank], "a rider is placed twice")
		seen[rank] = true
	})
	v.scores(*places)
}

func (v *visitor) scores(places []Place) {
	last := 0
	for i := range places {
		codec.DeltaBetween(v.Codec, &places[i].Seconds, &last, 0, maxSeconds)
	}
	for i := range places {
		codec.Between(v.Codec, &places[i].Points, 0, maxPointsPerRace)
	}
}

func (v *visitor) require(holds bool, fault string) {
	if !holds && v.Reading() && v.Err() == nil {
		v.Fail(errors.New(fault))
	}
}
