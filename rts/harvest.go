package rts

import (
	"cmp"
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func yieldOf(cover Cover) resource {
	if cover == Forest {
		return wood
	}
	return stone
}

func (m *Match) admitHarvest(e *entity, job *task) error {
	// A deposit that was spent while its order waited leads on to the next, like one spent at work.
	if job.at != terrain.Nowhere {
		return nil
	}
	cover := m.depositMeant(m.teamOf(e), job.to)
	if !cover.IsDeposit() {
		return errNoDeposit
	}
	job.at, job.yield = job.to, yieldOf(cover)
	return nil
}

// harvest goes back and forth between a deposit and a town hall. It ends after a delivery if
// another order is queued.
func (m *Match) harvest(e *entity, job *task) (finished bool, err error) {
	if e.load > 0 {
		delivered, err := m.deliver(e, job)
		return delivered && len(e.tasks) > 1, err
	}
	if !m.knowsDeposit(e, job.at, job.yield) {
		return false, m.nextDeposit(e, job, errNoDeposit)
	}
	goal := m.depositGoal(job.at)
	atWork := e.wasDoing == Harvesting && m.values.edition.has(steadyHarvest)
	if e.walk.state == stopped && !atWork && !m.boardOf(e).Reaches(e.cell(), &goal) {
		return false, m.nextDeposit(e, job, errUnreachable)
	}
	switch m.approach(e, goal) {
	case arrived:
		if done := e.workAt(Harvesting, job.at, m.values.harvestTime); done {
			m.takeLoad(e, job.at)
		}
	case stranded:
		err = m.giveUpIfInLava(e)
	case underway:
	}
	return false, err
}

func (m *Match) depositGoal(i terrain.Index) path.Goal {
	return path.Point(terrain.Centre(m.board.Cell(i)), m.values.harvestReach)
}

func (m *Match) knowsDeposit(e *entity, i terrain.Index, yield resource) bool {
	cover := m.teamOf(e).known(i).Cover
	return cover.IsDeposit() && yieldOf(cover) == yield
}

// nextDeposit turns a worker to the nearest like deposit that it can reach, or fails with cause.
func (m *Match) nextDeposit(e *entity, job *task, cause error) error {
	next := m.depositNear(e, job.at, job.yield)
	if next == terrain.Nowhere {
		return cause
	}
	job.at, job.to = next, next
	return nil
}

func (m *Match) depositNear(e *entity, old terrain.Index, yield resource) terrain.Index {
	return m.board.Nearest(m.board.Cell(old), e.cell(), m.values.nextDepositRange, func(i terrain.Index) bool {
		if !m.knowsDeposit(e, i, yield) {
			return false
		}
		goal := m.depositGoal(i)
		return m.boardOf(e).Reaches(e.cell(), &goal)
	})
}

func (m *Match) takeLoad(e *entity, i terrain.Index) {
	g, capacity := m.board.Ground[i], m.values.load
	if m.sides[e.side].researched[Carts] {
		capacity += m.values.kinds[Carts].extraLoad
	}
	e.load = int32(min(capacity, int(g.Amount)))
	if e.load == 0 {
		return
	}
	e.loadCover = g.Cover
	g.Amount -= uint16(e.load)
	if g.Amount == 0 {
		g.Cover = Soil
	}
	m.setGround(i, g)
}

// deliver carries a load to the nearest town hall of the side.
func (m *Match) deliver(e *entity, job *task) (delivered bool, err error) {
	hall := m.teamOf(e).inSight(job.target)
	if hall == nil {
		hall = m.nearestDropOff(e)
		if hall == nil {
			return false, errNoDropOff
		}
		job.target = hall.handle()
	}
	switch m.approach(e, hall.around(hall.pos, m.values.buildingReach)) {
	case arrived:
		s := &m.sides[e.side]
		if earned := m.earn(s, yieldOf(e.loadCover), fixed.FromInt(int(e.load))); e.loadCover == Obsidian {
			s.stats.obsidian += int64(earned)
		}
		// It is shown walking, so that its animation does not pause as it turns round.
		e.load, e.loadCover, e.doing, job.target = 0, Soil, Walking, 0
		return true, nil
	case stranded:
		job.target, err = 0, m.giveUpIfInLava(e)
	case underway:
	}
	return false, err
}

// nearestDropOff prefers the second nearest town hall if only that one is a short walk away.
func (m *Match) nearestDropOff(e *entity) *entity {
	var room [8]*entity
	halls := room[:0]
	for hall := range m.each(m.landmarks) {
		if !hall.has(TakesLoads) || hall.side != e.side || !hall.isFinished() {
			continue
		}
		if goal := hall.around(hall.pos, m.values.buildingReach); m.boardOf(e).Reaches(e.cell(), &goal) {
			halls = append(halls, hall)
		}
	}
	if len(halls) == 0 {
		return nil
	}
	distance := func(hall *entity) int64 { return hall.nearestTo(e.pos).Sub(e.pos).Squared() }
	slices.SortStableFunc(halls, func(a, b *entity) int { return cmp.Compare(distance(a), distance(b)) })
	if len(halls) == 1 {
		return halls[0]
	}
	for _, hall := range halls[:2] {
		if short := m.isShortWalk(e, hall); short {
			return hall
		}
	}
	return halls[0]
}

// shortWalkEffort is the cells searched, for each cell of distance, to tell a walk from a long way round.
const shortWalkEffort = 25

// isShortWalk takes its search from the side's budget.
func (m *Match) isShortWalk(e, hall *entity) bool {
	goal := hall.around(hall.pos, m.values.buildingReach)
	if m.boardOf(e).Clear(e.pos, m.boardOf(e).ApproachPoint(&goal, e.cell()), math.MaxInt32) {
		return true
	}
	found := m.boardOf(e).Find(e.cell(), goal, shortWalkEffort*cellsApart(e.cell(), hall.cell()))
	m.sides[e.side].budget -= found.Effort
	return !found.Short
}
