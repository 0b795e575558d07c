package stage

import "github.com/rejeu/rejeu/draft/pack"

// cutPercent is how much longer than the winner a rider may take.
var cutPercent = [pack.TerrainCount]int32{pack.Flat: 9, pack.Hilly: 12, pack.MediumMountain: 15, pack.Mountain: 20, pack.Cobbles: 12, pack.TimeTrial: 30}

func (m *Match) cutMillis(winner int32) int32 { return winner / 100 * cutPercent[m.route.Terrain] }

func (r *rider) time() int32 {
	if r.group != nil {
		return r.group.millis
	}
	return r.millis
}

func (m *Match) finish() {
	var order []*rider
	if m.timeTrial() {
		for _, entry := range m.rankAll(func(r *rider) int32 { return -r.millis }) {
			order = append(order, &m.riders[entry.rider()])
		}
	} else if order = m.firstOver(len(m.riders), m.kick); m.at.climb > 0 {
		m.crossSummit(order)
	}
	result := &Result{Finish: m.tellFinish(order), Breakaway: order[0].escaped, Split: m.split, Loads: make([]int, len(m.riders))}
	order = m.applyTimeCut(order)
	result.Places = make([]Place, len(order))
	for place, r := range order {
		if points := finishPoints[m.route.Terrain]; place < len(points) {
			r.sprintPoints += points[place]
		}
		if place < len(bonusSeconds) && !m.timeTrial() {
			r.bonus = bonusSeconds[place]
		}
		result.Places[place] = Place{Rider: r.id, Seconds: int(r.time() / 1000)}
		if !m.setup.oneDay() {
			p := &result.Places[place]
			p.Bonus, p.SprintPoints, p.ClimbPoints = r.bonus, r.sprintPoints, r.climbPoints
		}
	}
	for i := range m.riders {
		result.Loads[i] = m.riders[i].load(m.setup.Riders[i].Fatigue)
	}
	result.Outs, result.Story = m.outs, m.story()
	m.result = result
}

// load grows with the square of the energy spent: one very hard day costs more than two easy ones.
func (r *rider) load(fatigue int) int {
	spent := max(100-fatigue/8-int(r.energy/percent(1)), 0)
	return 2 + spent*spent/600 + r.harm
}

// applyTimeCut gives those who finished in time. As juries do, it spares a group that is a tenth of the field, and all before it.
func (m *Match) applyTimeCut(order []*rider) []*rider {
	limit, kept := m.cutMillis(order[0].time()), 0
	for place, r := range order {
		if r.time()-order[0].time() <= limit || r.group != nil && len(r.group.riders) > max(len(order)/10, 1) {
			kept = place + 1
		}
	}
	if late := order[kept:]; len(late) > 0 {
		m.tell(TimeCut, late, int(limit/1000))
		for _, r := range late {
			m.outs = append(m.outs, Out{Rider: r.id, Why: ByTimeCut})
		}
	}
	return order[:kept]
}

func (m *Match) tellFinish(order []*rider) Finish {
	together, lead := 1, 0
	if g := order[0].group; g != nil {
		together = len(g.riders)
	}
	if together < len(order) {
		lead = int(order[together].time()/1000 - order[0].time()/1000)
	}
	m.tell(Finished, order[:min(len(order), 3)], lead).Count = together
	switch {
	case m.timeTrial():
		return AgainstTime
	case together == 1:
		return Solo
	case together <= smallGroup:
		return SmallGroup
	default:
		return Bunch
	}
}
