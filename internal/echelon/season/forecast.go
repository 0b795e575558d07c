package season

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// usualLoads is about what a day on each terrain costs a rider.
var usualLoads = [pack.TerrainCount]int{
	pack.Flat: 5, pack.Hilly: 7, pack.MediumMountain: 8, pack.Mountain: 10, pack.Cobbles: 9, pack.TimeTrial: 3,
}

// Outlook is a race to come, as a team can foresee it.
type Outlook struct {
	Race Race
	// Starters is empty if the team would have too few free riders.
	Starters []Rider
	Chosen   bool
	// Fatigue and Peak are by rider of the squad, on the race's first day. Peak is the part of form that targets give.
	Fatigue []int
	Peak    []pack.Tenths
}

// Forecast goes through the races that remain for a team, as if it were invited to all those open to it.
// It also gives each rider's days of racing by the season's end. It uses nothing that is secret.
func (s *Season) Forecast(team Team) (races []Outlook, raceDays []int) {
	squad, future := s.world.Squads[team], *s
	future.riders = slices.Clone(s.riders)
	for _, rider := range squad {
		clear(future.riders[rider].Form[:])
		raceDays = append(raceDays, s.riders[rider].RaceDays)
	}
	for index := s.Next(); s.inCalendar(index); index++ {
		race, isNext := &s.world.Pack.Races[index], index == s.Next()
		if !race.OpenTo(s.division(team)) || isNext && !s.Racing(team) {
			continue
		}
		outlook, ridden := Outlook{Race: index}, 0
		if isNext {
			outlook.Starters, outlook.Chosen = s.Starters(team)
			ridden = s.NextStage()
		} else if outlook.Starters, outlook.Chosen = future.startersIn(index, team); len(outlook.Starters) < race.Starters {
			outlook.Starters = nil
		}
		for i, rider := range squad {
			outlook.Fatigue = append(outlook.Fatigue, future.fatigueOn(rider, race.Date))
			outlook.Peak = append(outlook.Peak, future.peakOn(rider, race.Date))
			if !slices.Contains(outlook.Starters, rider) || isNext && s.Out(rider) {
				continue
			}
			for day := ridden; day < len(race.Stages); day++ {
				future.tire(rider, race, race.Date+pack.Date(day), usualLoads[race.Stages[day]])
				raceDays[i]++
			}
			// More days would narrow his ranges before he has raced them.
			future.riders[rider].RaceDays = s.riders[rider].RaceDays
		}
		races = append(races, outlook)
	}
	return races, raceDays
}
