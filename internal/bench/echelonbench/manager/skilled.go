package manager

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

const (
	// lookAheadMetres is more than the road between two looks.
	lookAheadMetres = 4000
	finaleMetres    = 14_000
	attackMetres    = 2000
)

type skilled struct {
	Briefing
	oneDay  bool
	captain stage.Rider
	// guards stay with the captain, and escapees try for the breakaway.
	guards, escapees []stage.Rider
	breakGone        bool
}

// Skilled reads the route and spends nothing before it counts. He rests his riders at the back on safe
// roads and brings them up before wind, cobbles and climbs. He leaves the chase to others, sends good riders
// up the road on the days that suit a breakaway, and keeps his leader for one late attack.
func Skilled(briefing Briefing) Manager {
	return &skilled{Briefing: briefing, oneDay: briefing.Setup.Day+len(briefing.Setup.Ahead) == 0}
}

func (s *skilled) aptitude(rider stage.Rider) pack.Tenths {
	e := &s.Setup.Riders[rider]
	return e.Guessed.Aptitude(s.Setup.Route.Terrain) + stage.Shape(e.Form, e.Fatigue, e.Guessed[pack.AttrRecovery])
}

func (s *skilled) Start() (stage.Plan, []stage.Role) {
	flat := s.Setup.Route.Terrain == pack.Flat
	switch {
	case s.Setup.Route.Terrain == pack.TimeTrial:
		return s.Plan, s.Roles
	case flat && s.Plan != stage.Defend:
		s.Plan = stage.ForSprint
	case s.oneDay || s.Plan == stage.ForLeader:
		s.Plan = stage.Defend
	}
	if s.captain = stage.Rider(slices.Index(s.Roles, stage.Leader)); s.Plan == stage.ForSprint {
		s.captain = stage.Rider(slices.Index(s.Roles, stage.Sprinter))
	}
	// The best for the day try for the breakaway, and the worst guard the captain.
	riders := s.Own()
	slices.SortStableFunc(riders, func(a, b stage.Rider) int { return cmp.Compare(s.aptitude(b), s.aptitude(a)) })
	for _, rider := range riders {
		if !s.oneDay && !flat && len(s.escapees) < 2 && s.outOfContention(rider) {
			s.escapees, s.Roles[rider] = append(s.escapees, rider), stage.Free
		}
	}
	for _, rider := range slices.Backward(riders) {
		if len(s.guards) < 3 && rider != s.captain && s.Roles[rider] == stage.Helper {
			s.guards = append(s.guards, rider)
		}
	}
	return s.Plan, s.Roles
}

// outOfContention reports whether a rider has no place overall to lose by a day in the breakaway.
func (s *skilled) outOfContention(rider stage.Rider) bool {
	const placesThatScore = 20
	if s.Roles[rider] == stage.Leader {
		return false
	}
	ahead := 0
	for _, other := range s.Setup.Riders {
		if other.GapSeconds < s.Setup.Riders[rider].GapSeconds {
			ahead++
		}
	}
	return ahead >= placesThatScore || s.Roles[rider] == stage.Helper
}

func (s *skilled) Direct(view *stage.View) (orders []stage.Order) {
	if len(view.Groups) == 0 {
		return nil
	}
	s.breakGone = s.breakGone || slices.ContainsFunc(view.Events, func(e stage.Event) bool { return e.Kind == stage.BreakFormed })
	peloton := slices.IndexFunc(view.Groups, func(g stage.GroupView) bool { return g.Kind == stage.Peloton })
	for _, own := range view.Own {
		place := slices.IndexFunc(view.Groups, func(g stage.GroupView) bool { return g.ID == own.Group })
		if place < 0 {
			continue
		}
		task := s.taskOf(&own, view, place-peloton, view.Groups[place].Size)
		if own.Ordered && own.Task != task || !own.Ordered && task != stage.StaffTask {
			orders = append(orders, stage.Order{Riders: []stage.Rider{own.Rider}, Task: task})
		}
	}
	return orders
}

// taskOf takes the rider's place in groups behind the peloton, and the size of his own.
func (s *skilled) taskOf(own *stage.OwnRider, view *stage.View, behind, size int) stage.Task {
	left := s.Setup.Route.Metres - view.Metres
	switch {
	case behind > 0:
		return stage.StaffTask
	case behind < 0 && s.breakGone && size > 5 && left > 30_000:
		return stage.Follow
	case slices.Contains(s.escapees, own.Rider) && !s.breakGone && left > s.Setup.Route.Metres/2:
		return stage.Break
	case slices.Contains(s.guards, own.Rider):
		return stage.Protect
	case behind == 0 && left > finaleMetres && s.safeRoad(view.Metres):
		return stage.Save
	case own.Role == stage.Helper && s.Plan == stage.ForSprint && left <= 3000:
		return stage.LeadOut
	case own.Role == stage.Helper && s.Plan == stage.ForSprint:
		return stage.Follow
	case !s.oneDay || s.Setup.Route.Terrain == pack.Flat:
		return stage.StaffTask
	case own.Role != stage.Helper && left <= attackMetres && left > 1000 && own.Reserve > 50:
		return stage.Attack
	default:
		return stage.Follow
	}
}

// safeRoad reports whether no climb, cobbles or crosswind is near.
func (s *skilled) safeRoad(metres int) bool {
	route := &s.Setup.Route
	near := func(from, to int) bool { return from < metres+lookAheadMetres && to > metres }
	return !slices.ContainsFunc(route.Climbs, func(c stage.Climb) bool { return near(c.From, c.To) }) &&
		!slices.ContainsFunc(route.Sectors, func(c stage.Sector) bool { return near(c.From, c.To) }) &&
		!slices.ContainsFunc(route.Winds, func(w stage.Wind) bool { return w.Echelons && near(w.From, w.To) })
}
