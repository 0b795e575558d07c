package state

import (
	"errors"
	"math"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Totals are bounded by what one race can add to them, so that a season which was read can always
// be raced on and read again.
const (
	maxPointsPerRace            = 1 << 18
	maxMoneyPerRace  pack.Cents = 1 << 47
	maxSeconds                  = 1 << 30
	// MaxStageSeconds is over two days. It bounds a stage's time and its gaps.
	MaxStageSeconds = 200_000
)

// Version is that of the stored form. Version 3 added abandons, injuries, times, rides and the race under way.
const Version = 3

// Encode gives the stored form of a season of that world.
func (s *Season) Encode(world World) []byte {
	c := codec.Writer(nil)
	newVisitor(c, world, Version).season(s)
	return compress.Quick(c.Bytes())
}

// Decode reads a stored season, which may be a stranger's. The world bounds every list, and the
// season that it gives names only riders and teams that the world has.
func Decode(world World, version int, stored []byte) (s Season, err error) {
	// A rider-day brings up to five places of about five bytes each, an award and a start.
	const bytesPerRiderDay, bytesPerRow, bytesPerOrderWeight = 48, 100, 8
	rows := len(world.Pack.Riders) + len(world.Squads) + len(world.Pack.Races)
	plain, err := compress.Expand(stored, bytesPerRiderDay*RiderDays(world.Pack)+bytesPerRow*rows+bytesPerOrderWeight*MaxOrderWeight)
	if err != nil {
		return s, err
	}
	c := codec.ReaderWithin(plain, math.MaxInt)
	s.Riders, s.Teams = make([]RiderState, len(world.Pack.Riders)), make([]TeamState, len(world.Squads))
	newVisitor(c, world, version).season(&s)
	return s, c.Finish()
}

// visitor describes the stored form once, for writing and for reading.
type visitor struct {
	*codec.Codec
	version int
	pack    *pack.Pack
	teamOf  []Team
	// field is the starters of the race being visited, rank gives each one's index in it, and teams are theirs, in order.
	field []Starter
	rank  []int
	teams []Team
	// orderRoom is what is left of MaxOrderWeight.
	orderRoom int
}

func newVisitor(c *codec.Codec, world World, version int) *visitor {
	return &visitor{
		Codec: c, version: version, pack: world.Pack, teamOf: world.TeamsOfRiders(),
		rank: make([]int, len(world.Pack.Riders)), orderRoom: MaxOrderWeight,
	}
}

func (v *visitor) season(s *Season) {
	codec.Length(v.Codec, &s.Results, len(v.pack.Races))
	run := len(s.Results)
	for i := 0; i < run && v.Err() == nil; i++ {
		v.result(&s.Results[i], &v.pack.Races[i])
	}
	if v.version >= 3 {
		codec.Int(v.Codec, &s.TargetsFrom)
		if run < len(v.pack.Races) && v.Err() == nil {
			v.underway(&s.Underway, &v.pack.Races[run])
		}
	}
	for i := range s.Riders {
		rider, opening := &s.Riders[i], v.pack.Races[0].Date
		v.record(&rider.Record, s)
		for step := range rider.Form {
			codec.Int(v.Codec, &rider.Form[step])
		}
		codec.Between(v.Codec, &rider.Fatigue, 0, stage.MaxFatigue)
		codec.Delta(v.Codec, &rider.FreeFrom, &opening)
		if v.version >= 3 {
			codec.Int(v.Codec, &rider.InjuredUntil)
			codec.Between(v.Codec, &rider.LongestInjury, 0, MaxInjuryDays)
		}
	}
	for i := range s.Teams {
		team := &s.Teams[i]
		v.record(&team.Record, s)
		for _, amount := range []*pack.Cents{&team.Sponsor, &team.Prizes, &team.Salaries, &team.Running, &team.Travel} {
			codec.Between(v.Codec, amount, 0, maxMoneyPerRace*pack.Cents(run+1))
		}
	}
	last := NoTeam
	codec.Slice(v.Codec, &s.Invited, len(s.Teams), func(team *Team) {
		codec.DeltaBetween(v.Codec, team, &last, last+1, Team(len(s.Teams)-1))
	})
}

func (v *visitor) record(r *Record, s *Season) {
	for _, total := range []*int{&r.Points, &r.Wins, &r.Starts, &r.RaceDays} {
		codec.Between(v.Codec, total, 0, maxPointsPerRace*len(s.Results)+len(s.Underway.Stages))
	}
}

func (v *visitor) result(r *Result, race *pack.Race) {
	if !v.starters(r, race) {
		return
	}
	if v.version < 3 {
		// Everyone finished, and the starters were stored in their final order.
		for _, starter := range r.Starters {
			r.General = append(r.General, Place{Rider: starter.Rider})
		}
		v.scores(r.General)
	} else {
		v.places(&r.General)
		v.require(len(r.General) > 0, "a race has no winner")
		codec.Between(v.Codec, &r.Seconds, 0, maxSeconds)
	}
	var placed []Team
	codec.Slice(v.Codec, &r.Teams, min(race.Places, len(r.Starters)), func(place *TeamPlace) {
		codec.Between(v.Codec, &place.Team, 0, Team(len(v.pack.Teams)-1))
		codec.Between(v.Codec, &place.Seconds, 0, maxSeconds)
		codec.Between(v.Codec, &place.Points, 0, maxPointsPerRace)
		codec.Between(v.Codec, &place.Prize, 0, maxMoneyPerRace)
		placed = append(placed, place.Team)
	})
	slices.Sort(placed)
	v.require(slices.Equal(v.teams, placed), "a race's teams are not those of its riders")
	v.stages(r, race.Stages)
	if len(race.Stages) > 1 {
		for _, classification := range []*[]Place{&r.Sprint, &r.Climb, &r.Youth} {
			v.places(classification)
		}
	}
}

func (v *visitor) underway(r *Result, race *pack.Race) {
	if v.starters(r, race) {
		ridden := len(r.Stages)
		codec.Between(v.Codec, &ridden, 0, len(race.Stages)-1)
		v.stages(r, race.Stages[:ridden])
	}
}

// starters opens the visit of a race, and reports whether there is more of it.
func (v *visitor) starters(r *Result, race *pack.Race) bool {
	codec.Slice(v.Codec, &r.Starters, mostStarters(v.pack, race), func(starter *Starter) {
		codec.Between(v.Codec, &starter.Rider, 0, Rider(len(v.rank)-1))
	})
	v.field, v.teams = r.Starters, nil
	for rank, starter := range r.Starters {
		v.rank[starter.Rider], v.teams = rank, append(v.teams, v.teamOf[starter.Rider])
		if v.version >= 3 {
			codec.Between(v.Codec, &r.Starters[rank].RaceDays, 0, math.MaxInt32)
		}
	}
	for rank, starter := range r.Starters {
		v.require(v.rank[starter.Rider] == rank, "a rider is placed twice")
	}
	slices.Sort(v.teams)
	v.teams = slices.Compact(v.teams)
	return len(r.Starters) > 0 && v.Err() == nil
}

func (v *visitor) stages(r *Result, terrains []pack.Terrain) {
	if v.Reading() {
		for _, terrain := range terrains {
			r.Stages = append(r.Stages, Stage{Terrain: terrain})
		}
	}
	var before *Stage
	for i := 0; i < len(r.Stages) && v.Err() == nil; i++ {
		s := &r.Stages[i]
		codec.Flags(v.Codec, &s.Breakaway)
		v.starter(&s.Leader)
		v.places(&s.Places)
		v.require(len(s.Places) > 0, "a stage has no winner")
		if v.version >= 3 {
			v.ridden(s, before)
		}
		before = s
	}
	if v.Reading() && v.Err() == nil {
		v.checkField(r.Stages)
	}
}

// starter visits a rider as an index into the race's starters, which is shorter than the pack's.
func (v *visitor) starter(rider *Rider) (rank int) {
	rank = v.rank[*rider]
	codec.Between(v.Codec, &rank, 0, len(v.field)-1)
	if v.Reading() {
		*rider = v.field[rank].Rider
	}
	return rank
}

// places visits an order column by column, which compresses better than row by row.
func (v *visitor) places(places *[]Place) {
	seen := make([]bool, len(v.field))
	codec.Slice(v.Codec, places, len(v.field), func(place *Place) {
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
