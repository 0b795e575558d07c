package season

import (
	"errors"
	"slices"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// play rides a stage to its end with these orders, and gives those that it accepted. It calls look
// at the start and after each tick.
func play(match *stage.Match, orders []state.Order, look func()) (accepted []state.Order) {
	for look(); match.Outcome() == nil; look() {
		for ; len(orders) > 0 && orders[0].Tick <= match.Tick(); orders = orders[1:] {
			order := orders[0]
			if order.Tick == match.Tick() && match.Apply(order.Side, order.Order) == nil {
				accepted = append(accepted, order)
			}
		}
		match.Step()
	}
	return accepted
}

// ride adds the next stage to the race under way.
func (s *Season) ride(ride *state.Ride, orders []state.Order) {
	race := &s.underway
	if ride == nil {
		ride = s.morning(race.Starters)
	}
	day := s.day(s.Next(), race.Starters, race.Stages, ride)
	match := must.Get(stage.New(day.Setup)) // A season that was made or loaded gives only valid setups.
	ride.Orders = play(match, orders, func() {})
	for i, rider := range day.Riders {
		s.tire(rider, s.race(), s.today(), match.Result().Loads[i])
	}
	ridden := day.record(match.Result())
	ridden.Ride = ride
	s.injure(ridden.Outs)
	race.Stages = append(race.Stages, ridden)
	race.Stages[len(race.Stages)-1].Leader = slices.MinFunc(tally(race.Starters, race.Stages), byGeneral).rider
	if len(ride.Orders) > 0 {
		s.forgetOldestRides()
	}
}

// record gives a stage's result with the season's numbers for its riders.
func (d *Day) record(result *stage.Result) state.Stage {
	ridden := state.Stage{
		Terrain: d.Setup.Route.Terrain, Metres: d.Setup.Route.Metres, Seconds: min(result.Places[0].Seconds, state.MaxStageSeconds),
		Breakaway: result.Breakaway, Split: result.Split, Places: make([]state.Place, len(result.Places)),
	}
	for i, place := range result.Places {
		rider := d.Riders[place.Rider]
		ridden.Places[i] = state.Place{Rider: rider, Seconds: min(place.Seconds-result.Places[0].Seconds, state.MaxStageSeconds)}
		if award := (state.Award{Rider: rider, BonusSeconds: place.Bonus, SprintPoints: place.SprintPoints, ClimbPoints: place.ClimbPoints}); award != (state.Award{Rider: rider}) {
			ridden.Awards = append(ridden.Awards, award)
		}
	}
	for _, out := range result.Outs {
		ridden.Outs = append(ridden.Outs, state.Out{Rider: d.Riders[out.Rider], Why: out.Why})
	}
	return ridden
}

// forgetOldestRides keeps the season's orders within their bound. Results are never touched.
func (s *Season) forgetOldestRides() {
	room := state.MaxOrderWeight
	for _, result := range slices.Backward(append(slices.Clip(s.results), s.underway)) {
		for i := range slices.Backward(result.Stages) {
			weight := result.Stages[i].Ride.OrderWeight()
			room -= weight
			if weight > 0 && room < 0 {
				result.Stages[i].Ride = nil
			}
		}
	}
}

// Replay rides a stage again, as a team saw it. It gives a view for each tick, the first of them full,
// or else only the full view of the finish.
func (s *Season) Replay(race Race, index int, team Team, everyTick bool) (views []stage.View, err error) {
	day, err := s.Ridden(race, index)
	if err != nil {
		return nil, err
	}
	match, err := stage.New(day.Setup)
	if err != nil {
		return nil, errors.Join(ErrNotWatchable, err)
	}
	watcher := match.Watch(day.SideOf(team))
	play(match, day.Ride.Orders, func() {
		if everyTick || match.Outcome() != nil {
			view, _ := watcher.Next().(stage.View)
			views = append(views, view)
		}
	})
	// An imported save may hold any result.
	result, _ := s.Result(race)
	same := func(a, b state.Place) bool { return a.Rider == b.Rider && a.Seconds == b.Seconds }
	if !slices.EqualFunc(day.record(match.Result()).Places, result.Stages[index].Places, same) {
		return nil, ErrNotWatchable
	}
	return views, nil
}
