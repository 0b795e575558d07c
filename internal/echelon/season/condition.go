package season

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

const (
	// MaxForm is the most that form adds to or takes from an aptitude.
	MaxForm pack.Tenths = 25
	// MaxFatigue is the fatigue of a rider who has nothing left.
	MaxFatigue = 100

	daysBetweenFormDraws = 30
	fatigueShedPerDay    = 3
	// A one-day race is longer than a stage.
	oneDayExtraFatigue = 8
)

// formCurve holds a rider's form at regular intervals from the season's opening, and repeats.
type formCurve [13]int8

func drawForm(stream *random.Stream) (curve formCurve) {
	for i := range curve {
		curve[i] = int8(stream.Between(-int(MaxForm), int(MaxForm)))
	}
	return curve
}

func (c *formCurve) after(days int) pack.Tenths {
	step, part := days/daysBetweenFormDraws, days%daysBetweenFormDraws
	from, to := int(c[step%len(c)]), int(c[(step+1)%len(c)])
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
	state := &s.riders[rider]
	rest := int(day - state.freeFrom)
	return Condition{
		Form:    state.form.after(int(day - s.opening())),
		Fatigue: max(state.fatigue-fatigueShedPerDay*max(rest, 0), 0),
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
	state := &s.riders[rider]
	state.fatigue, state.freeFrom = min(s.conditionOn(rider, day).Fatigue+cost, MaxFatigue), day+1
	state.RaceDays++
}
