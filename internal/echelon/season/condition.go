package season

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// maxForm is the most that form adds to or takes from an aptitude.
	maxForm pack.Tenths = 25

	daysBetweenFormDraws = 30
	fatigueShedPerDay    = 3
	// A one-day race is longer than a stage.
	oneDayExtraFatigue = 8
)

func drawForm(stream *random.Stream, curve []int8) {
	for i := range curve {
		curve[i] = int8(stream.Between(-int(maxForm), int(maxForm)))
	}
}

// formAfter is linear between two draws. The curve repeats.
func formAfter(curve []int8, days int) pack.Tenths {
	step, part := days/daysBetweenFormDraws, days%daysBetweenFormDraws
	from, to := int(curve[step%len(curve)]), int(curve[(step+1)%len(curve)])
	return pack.Tenths(from + (to-from)*part/daysBetweenFormDraws)
}

// Condition is the state of a rider. None of it depends on ratings, so all of it may be shown.
type Condition struct {
	Form    pack.Tenths
	Fatigue int
	// Busy is set while the rider is in a race that overlaps the day.
	Busy bool
}

// Condition is the rider's on the first day of the next race, or of the last once the season is over.
func (s *Season) Condition(rider Rider) Condition {
	races := s.world.Pack.Races
	return s.conditionOn(rider, races[min(len(s.results), len(races)-1)].Date)
}

func (s *Season) conditionOn(rider Rider, day pack.Date) Condition {
	r := &s.riders[rider]
	rest := int(day - r.FreeFrom)
	return Condition{
		Form:    formAfter(r.Form[:], int(day-s.opening())),
		Fatigue: max(r.Fatigue-fatigueShedPerDay*max(rest, 0), 0),
		Busy:    rest < 0,
	}
}

// shape is what form and fatigue add to a rider's aptitudes on that day. Good recovery softens fatigue.
func (s *Season) shape(rider Rider, day pack.Date) pack.Tenths {
	condition := s.conditionOn(rider, day)
	recovery := int(s.world.Pack.Riders[rider].Ratings[pack.AttrRecovery])
	return condition.Form - pack.Tenths(condition.Fatigue*(150-recovery)/150)
}

// tire counts one day of racing.
func (s *Season) tire(rider Rider, day pack.Date, cost int) {
	r := &s.riders[rider]
	r.Fatigue, r.FreeFrom = min(s.conditionOn(rider, day).Fatigue+cost, state.MaxFatigue), day+1
	r.RaceDays++
}
