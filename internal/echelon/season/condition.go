package season

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

const (
	// maxForm is the most that the drawn part of form adds to or takes from a rating.
	maxForm pack.Tenths = 25

	daysBetweenFormDraws = 30
	fatigueShedPerDay    = 3
	// A one-day race is ridden with no thought of the next day.
	oneDayExtraLoad = 8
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

// Condition is the state of a rider. All of it may be shown to his team.
type Condition struct {
	Form    pack.Tenths
	Fatigue int
	// Busy is set while the rider is in a race that overlaps the day, or injured.
	Busy bool
	// InjuredUntil is 0 for a rider who is fit.
	InjuredUntil pack.Date
}

// Condition is the rider's on the day of the next stage, or of the last race once the season is over.
func (s *Season) Condition(rider Rider) Condition { return s.conditionOn(rider, s.today()) }

func (s *Season) conditionOn(rider Rider, day pack.Date) Condition {
	r := &s.riders[rider]
	condition := Condition{
		Form:    formAfter(r.Form[:], int(day-s.opening())) + s.peakOn(rider, day),
		Fatigue: s.fatigueOn(rider, day),
		Busy:    day < r.FreeFrom,
	}
	if r.InjuredUntil != 0 && day < r.InjuredUntil {
		condition.InjuredUntil = r.InjuredUntil
	}
	return condition
}

func (s *Season) fatigueOn(rider Rider, day pack.Date) int {
	r := &s.riders[rider]
	return max(r.Fatigue-fatigueShedPerDay*max(int(day-r.FreeFrom), 0), 0)
}

// tire counts one day of a race.
func (s *Season) tire(rider Rider, race *pack.Race, day pack.Date, load int) {
	if len(race.Stages) == 1 {
		load += oneDayExtraLoad
	}
	r := &s.riders[rider]
	r.Fatigue, r.FreeFrom = stage.Overnight(s.fatigueOn(rider, day), load), day+1
	r.RaceDays++
}

// restUntil keeps a rider who has left a race from starting another before it ends.
func (s *Season) restUntil(rider Rider, day pack.Date) {
	day = max(day, s.riders[rider].FreeFrom)
	s.riders[rider].Fatigue, s.riders[rider].FreeFrom = s.fatigueOn(rider, day), day
}
