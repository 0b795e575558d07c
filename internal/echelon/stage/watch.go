package stage

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/game"
)

// watcher remembers what it last showed.
type watcher struct {
	match   *Match
	side    game.Side
	events  int
	members map[int][]Rider
	virtual []Standing
}

// Watch implements game.Match. Everyone sees what any team does, less its own riders.
func (m *Match) Watch(side game.Side) game.Watcher { return &watcher{match: m, side: side} }

func (w *watcher) Full() game.View { return w.match.view(w.side, 0) }

func (w *watcher) Next() game.View {
	view := w.match.view(w.side, w.events)
	w.events = len(w.match.events)
	members := make(map[int][]Rider, len(view.Groups))
	for i, g := range view.Groups {
		if members[g.ID] = slices.Clone(g.Riders); slices.Equal(g.Riders, w.members[g.ID]) {
			view.Groups[i].Riders = nil
		}
	}
	w.members = members
	if slices.Equal(view.Virtual, w.virtual) {
		view.Virtual = nil
	} else {
		w.virtual = slices.Clone(view.Virtual)
	}
	return view
}

// Decision reports whether the tick just made calls for a decision by that side.
func (m *Match) Decision(side game.Side) bool { return m.decision(side) != "" }

func (m *Match) decision(side game.Side) Decision {
	switch {
	case m.result != nil:
		return ""
	case m.tick > 0 && m.hasSide(side) && m.teams[side].troubleTick == m.tick:
		return LeaderInTrouble
	case m.tick > 0 && m.alertTick == m.tick:
		return m.alert
	default:
		return m.at.cue
	}
}

func (m *Match) view(side game.Side, knownEvents int) View {
	view := View{
		Tick: m.Tick(), Ticks: game.Tick(len(m.road)), Metres: m.metresAt(m.tick), Seconds: int(m.headMillis[m.tick] / 1000),
		Wind: m.at.wind, Events: copyEvents(m.events[knownEvents:]), Decision: m.decision(side),
	}
	for _, g := range m.groups {
		view.Groups = append(view.Groups, m.groupView(g))
	}
	var own []*rider
	if m.hasSide(side) {
		own = m.teams[side].riders
	}
	for _, r := range own {
		view.Own = append(view.Own, r.ownView())
	}
	slices.SortFunc(view.Own, func(a, b OwnRider) int { return cmp.Compare(a.Rider, b.Rider) })
	if m.timeTrial() {
		view.Splits = m.standings(side, len(own), func(r *rider) int32 { return r.millis })
	}
	if !m.setup.oneDay() {
		view.Virtual = m.standings(side, 1, func(r *rider) int32 {
			return int32(min(m.setup.Riders[r.id].GapSeconds, 1_000_000)-r.bonus)*1000 + r.time()
		})
	}
	if m.result != nil {
		result := *m.result
		result.Places, result.Outs, result.Loads, result.Story = slices.Clone(result.Places), slices.Clone(result.Outs), nil, copyEvents(result.Story)
		view.Result = &result
	}
	return view
}

func copyEvents(events []Event) (copied []Event) {
	for _, event := range events {
		event.Riders = slices.Clone(event.Riders)
		copied = append(copied, event)
	}
	return copied
}

// standings lists the first ten by a time, and the first few of one side.
func (m *Match) standings(side game.Side, few int, millis func(*rider) int32) (list []Standing) {
	const shown = 10
	ranking := m.rankAll(func(r *rider) int32 { return -millis(r) })
	for place, entry := range ranking {
		own := m.setup.Riders[entry.rider()].Team == side
		if place < shown || own && few > 0 {
			list = append(list, Standing{Rider: entry.rider(), Place: place + 1, GapSeconds: int(ranking[0].score()/1000 - entry.score()/1000)})
		}
		if own {
			few--
		}
	}
	return list
}

func (m *Match) metresAt(tick int) int {
	if tick == 0 {
		return 0
	}
	return m.road[tick-1].to
}

// metresBehind is where the head of the race was that long ago.
func (m *Match) metresBehind(gapMillis int32) int {
	then := m.headMillis[m.tick] - gapMillis
	tick, _ := slices.BinarySearch(m.headMillis, then)
	if tick == 0 {
		return 0
	}
	s, before := &m.road[tick-1], m.headMillis[tick-1]
	return s.from + int(int64(s.to-s.from)*int64(then-before)/int64(m.headMillis[tick]-before))
}

func (m *Match) groupView(g *group) GroupView {
	view := GroupView{
		ID: g.id, Kind: m.kindOf(g), Metres: m.metresBehind(g.millis - m.groups[0].millis), GapSeconds: int(m.gapOf(g)),
		Kmh: int(g.speed * 36 / 1000), Size: len(g.riders), Riders: make([]Rider, len(g.riders)),
		Echelon: m.tick > 0 && m.road[m.tick-1].echelons() && len(g.riders) > 3,
	}
	for i, r := range g.riders {
		view.Riders[i] = r.id
		if (r.doing == pulling || r.doing == attacking) && len(view.Pulling) < maxPullers {
			view.Pulling = append(view.Pulling, r.id)
		}
	}
	slices.Sort(view.Riders)
	return view
}

func (m *Match) kindOf(g *group) GroupKind {
	switch {
	case g == m.peloton:
		return Peloton
	case g.place == 0:
		return BreakGroup
	case g.place < m.peloton.place:
		return ChaseGroup
	case len(g.riders) >= smallGroup/2 && g.millis-m.peloton.millis > 180_000:
		return Gruppetto
	default:
		return DroppedGroup
	}
}

func (r *rider) ownView() OwnRider {
	view := OwnRider{
		Rider: r.id, Energy: int(r.energy / percent(1)), Reserve: int(r.reserve / percent(1)), Role: r.role, Task: r.task,
		Doing: [...]Activity{sheltered: Sheltered, pulling: Pulling, attacking: Attacking, struggling: Struggling}[r.doing],
	}
	if r.order != StaffTask {
		view.Task, view.Ordered = r.order, true
	}
	if r.group != nil {
		view.Group = r.group.id
	}
	switch {
	case r.out:
		view.Doing = Retired
	case r.delayed:
		view.Doing = Delayed
	}
	return view
}
