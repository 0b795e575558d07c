package season

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// injure keeps those who have left the next stage through a crash or an illness from racing for some days.
func (s *Season) injure(outs []state.Out) {
	if len(outs) == 0 {
		return
	}
	stream, tomorrow := random.New(s.seed, "season/v3/injuries/"+s.keyOf(s.Next(), s.NextStage())), s.today()+1
	for _, out := range outs {
		if days := daysOff(stream, out.Why); days > 0 && s.canSpareOne(s.teamOf[out.Rider]) {
			r := &s.riders[out.Rider]
			r.InjuredUntil, r.LongestInjury = tomorrow+pack.Date(days), max(r.LongestInjury, days)
			s.restUntil(out.Rider, r.InjuredUntil)
		}
	}
}

func daysOff(stream *random.Stream, why stage.Reason) int {
	switch severity := stream.Below(100); {
	case why == stage.ByIllness:
		return stream.Between(3, 10)
	case why != stage.ByCrash:
		return 0
	case severity < 55:
		return stream.Between(5, 20)
	case severity < 90:
		return stream.Between(21, 60)
	default:
		return stream.Between(61, 240)
	}
}

// canSpareOne reports whether a team would still have the fit riders to start any of its races.
func (s *Season) canSpareOne(team Team) bool {
	fit := 0
	for _, rider := range s.world.Squads[team] {
		// Races that overlap run one after the other, so the next may start as early as this one did.
		if until := s.riders[rider].InjuredUntil; until == 0 || until <= s.race().Date {
			fit++
		}
	}
	return fit > s.world.Pack.MostStarters(s.division(team))
}

// Injury gives the day on which a rider's last injury is healed, or 0, and the length in days of his longest of the season.
func (s *Season) Injury(rider Rider) (until pack.Date, longest int) {
	return s.riders[rider].InjuredUntil, s.riders[rider].LongestInjury
}
