package stage

import "github.com/rejeu/rejeu/draft/pack"

var (
	// climbPoints is indexed by category.
	climbPoints  = [][]int{{20, 15, 12, 10, 8, 6, 4, 2}, {10, 8, 6, 4, 2, 1}, {5, 3, 2, 1}, {2, 1}, {1}}
	sprintPoints = []int{20, 17, 15, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}
	finishPoints = [pack.TerrainCount][]int{
		pack.Flat:           {50, 30, 20, 18, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2},
		pack.Hilly:          {30, 25, 22, 19, 17, 15, 13, 11, 9, 7, 6, 5, 4, 3, 2},
		pack.Cobbles:        {30, 25, 22, 19, 17, 15, 13, 11, 9, 7, 6, 5, 4, 3, 2},
		pack.MediumMountain: sprintPoints, pack.Mountain: sprintPoints, pack.TimeTrial: sprintPoints,
	}
	bonusSeconds = []int{10, 6, 4}
)

// crossLines gives the points of a summit or of the intermediate sprint. Those who have points try hardest for more.
func (m *Match) crossLines() {
	if m.at.to == m.route.SprintMetres {
		first := m.firstOver(len(sprintPoints), func(r *rider) int32 { return m.kick(r) + int32(min(m.setup.Riders[r.id].SprintPoints, 100)) })
		for place, r := range first {
			r.sprintPoints += sprintPoints[place]
		}
		m.tell(Sprint, first[:min(len(first), 3)], 0)
	}
	if m.at.climb > 0 && m.at.to < m.route.Metres && m.at.to == m.route.Climbs[m.at.climb-1].To {
		m.crossSummit(m.firstOver(len(climbPoints[0]), func(r *rider) int32 { return m.kick(r) + int32(min(3*m.setup.Riders[r.id].ClimbPoints, 100)) }))
	}
}

func (m *Match) crossSummit(first []*rider) {
	points := climbPoints[m.route.Climbs[m.at.climb-1].Category]
	for place, r := range first[:min(len(first), len(points))] {
		r.climbPoints += points[place]
	}
	if m.at.to < m.route.Metres {
		m.tell(Summit, first[:min(len(first), 3)], 0)
	}
}

// firstOver lists the first riders over a line: group by group, and within a group by score.
func (m *Match) firstOver(count int, score func(*rider) int32) []*rider {
	first := make([]*rider, 0, count)
	for _, g := range m.groups {
		for _, entry := range m.rank(g.riders, score) {
			if first = append(first, &m.riders[entry.rider()]); len(first) == count {
				return first
			}
		}
	}
	return first
}

// kick is a rider's sprint from his group, in tenths of a rating. Uphill, climbing counts for more than speed.
func (m *Match) kick(r *rider) int32 {
	score := r.body.kick
	if m.at.climbing() {
		climbing := usualRating + (r.body.watts[m.at.ground]-usualWatts)*100/wattsPerPoint[m.at.ground]
		score = (score + 2*r.body.acceleration + 5*climbing) / 8
	}
	score += r.reserve*50>>fullBits + r.energy*110>>fullBits + int32(m.luck.bell(55, m.tick, forKick, r.id))
	if len(r.group.riders) > smallGroup {
		score += (r.body.positioning-usualRating)/5 + 4*r.guards + int32(m.luck.bell(45, m.tick, forPlace, r.id))
	}
	switch {
	case r.task == Save:
		score -= 150
	case r.task != Follow && !r.racing():
		score -= 70
	}
	return score + r.launch
}
