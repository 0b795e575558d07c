package season

import (
	"cmp"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// MaxTargets is how many races a rider may peak for in a season.
	MaxTargets = 3
	// Form rises by peakForm over the BuildUpDays before a target. After it, it is dipForm under the usual, and comes back over dipDays.
	BuildUpDays, dipDays             = 21, 21
	peakForm, dipForm    pack.Tenths = 20, 10

	// A staff has that many riders target one race, and leaves them time between two.
	staffTargetsPerRace = 2
	staffDaysBetween    = 28
	// A staff takes a race worth pointsPerTenth more for one that suits its rider a tenth better.
	pointsPerTenth = 15
)

// The refusals of SetTargets.
var (
	ErrTargetCount   = errors.New("a rider has too many targets, or one twice")
	ErrTargetTooLate = errors.New("the build-up for a target has begun")
)

// Targets gives the races that a rider peaks for, in order, and whether a person chose them.
func (s *Season) Targets(rider Rider) (races []Race, chosen bool) {
	if at, found := s.findTargets(rider); found {
		return s.targets[at].Races, true
	}
	return s.targetsOfStaff(rider), false
}

func (s *Season) findTargets(rider Rider) (at int, found bool) {
	return slices.BinarySearchFunc(s.targets, rider, func(t state.Targets, rider Rider) int { return cmp.Compare(t.Rider, rider) })
}

// SetTargets replaces the targets of one of a team's riders. Those whose build-up has begun must stay.
// With nil, the others go back to the staff.
func (s *Season) SetTargets(team Team, rider Rider, races []Race) error {
	if s.Over() {
		return ErrOver
	}
	if !slices.Contains(s.world.Squads[team], rider) {
		return ErrNotAvailable
	}
	present, _ := s.Targets(rider)
	fixed, _ := s.splitTargets(rider, present)
	byStaff := races == nil
	if byStaff {
		_, open := s.splitTargets(rider, s.targetsOfStaff(rider))
		races = slices.Concat(fixed, open[:min(len(open), MaxTargets-len(fixed))])
	}
	wanted := state.Targets{Rider: rider, Races: slices.Sorted(slices.Values(races))}
	if err := s.checkTargets(wanted); err != nil {
		return err
	}
	if kept, _ := s.splitTargets(rider, wanted.Races); !slices.Equal(kept, fixed) {
		return ErrTargetTooLate
	}
	at, found := s.findTargets(rider)
	if found {
		s.targets = slices.Delete(s.targets, at, at+1)
	}
	if !byStaff || !slices.Equal(wanted.Races, s.targetsOfStaff(rider)) {
		s.targets = slices.Insert(s.targets, at, wanted)
	}
	return nil
}

func (s *Season) checkTargets(targets state.Targets) error {
	team := s.teamOf[targets.Rider]
	for i, race := range targets.Races {
		switch {
		case !s.inCalendar(race):
			return ErrNoSuchRace
		case i >= MaxTargets || i > 0 && race <= targets.Races[i-1]:
			return ErrTargetCount
		case team == state.NoTeam || !s.world.Pack.Races[race].OpenTo(s.division(team)):
			return ErrNotInvited
		}
	}
	return nil
}

// splitTargets parts an ordered list into the races that can no longer be added or dropped, and the rest.
func (s *Season) splitTargets(rider Rider, races []Race) (fixed, open []Race) {
	at := 0
	for at < len(races) && !s.MayTarget(rider, races[at]) {
		at++
	}
	return races[:at], races[at:]
}

// MayTarget reports whether a rider has the time left to build up for a race.
func (s *Season) MayTarget(rider Rider, race Race) bool {
	return s.inWinter() || s.world.Pack.Races[race].Date >= s.firstTargetDay(rider)
}

func (s *Season) inWinter() bool { return s.Next() == 0 && !s.Begun() }

// firstTargetDay counts from the rider's own last stage where that is later, since races that overlap run one after the other.
func (s *Season) firstTargetDay(rider Rider) pack.Date {
	return max(s.today(), s.riders[rider].FreeFrom) + BuildUpDays
}

// peakOn is what a rider's targets add to his form on a day.
func (s *Season) peakOn(rider Rider, day pack.Date) pack.Tenths {
	var peak, dip pack.Tenths
	targets, _ := s.Targets(rider)
	for _, target := range targets {
		race := &s.world.Pack.Races[target]
		if since := day - freeAfter(race); since >= 0 {
			dip = max(dip, dipForm*pack.Tenths(dipDays-since)/dipDays)
		} else {
			peak = max(peak, peakForm*pack.Tenths(BuildUpDays-max(race.Date-day, 0))/BuildUpDays)
		}
	}
	return peak - dip
}

func (s *Season) targetsOfStaff(rider Rider) []Race {
	if s.staffTargets[rider] == nil && s.teamOf[rider] != state.NoTeam {
		s.chooseTargets(s.teamOf[rider])
	}
	return s.staffTargets[rider]
}

// chooseTargets pairs a team's riders with the races of its own level, the best pairs first. It uses
// only what the staff knew in winter, so it gives the same targets all year.
func (s *Season) chooseTargets(team Team) {
	type pair struct {
		rider Rider
		race  Race
		value pack.Tenths
	}
	var pairs []pair
	races, level := s.world.Pack.Races, s.levelOf(team)
	for _, rider := range s.world.Squads[team] {
		s.staffTargets[rider] = []Race{}
		known := s.guess(rider, 0)
		for i, race := range races {
			if race.Date >= s.targetsFrom && race.OpenTo(s.division(team)) && slices.Min(race.Divisions) == level {
				pairs = append(pairs, pair{rider, Race(i), Suitability(race.Stages, known.aptitudes) + pack.Tenths(WinnerPoints(race)/pointsPerTenth)})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.value, a.value), cmp.Compare(a.race, b.race), cmp.Compare(a.rider, b.rider))
	})
	taken := make([]int, len(races))
	for _, p := range pairs {
		targets, race := s.staffTargets[p.rider], &races[p.race]
		near := func(other Race) bool {
			return races[other].Date < freeAfter(race)+staffDaysBetween && race.Date < freeAfter(&races[other])+staffDaysBetween
		}
		if len(targets) < MaxTargets && taken[p.race] < min(staffTargetsPerRace, race.Starters) && !slices.ContainsFunc(targets, near) {
			at, _ := slices.BinarySearch(targets, p.race)
			s.staffTargets[p.rider] = slices.Insert(targets, at, p.race)
			taken[p.race]++
		}
	}
}

// levelOf is the lowest division that heads a race open to the team, where it is surest of an invitation.
func (s *Season) levelOf(team Team) (level pack.Division) {
	for _, race := range s.world.Pack.Races {
		if race.OpenTo(s.division(team)) {
			level = max(level, slices.Min(race.Divisions))
		}
	}
	return level
}
