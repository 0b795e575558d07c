package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// admitBuilding checks an order to resume a site or repair a building.
func (m *Match) admitBuilding(e *entity, job *task) error {
	if job.do == Repair && !m.values.repair {
		return errUnavailable
	}
	t := m.teamOf(e)
	b := t.inSight(job.target)
	switch {
	case b == nil && t.memory(job.target) == nil:
		return errUnknownTarget
	case b == nil || b.team != e.team || !b.isBuilding():
		return errWrongTarget
	case job.do == Repair && (!b.isFinished() || b.hp == b.maxHP):
		return errWrongTarget
	// A queued site that others have finished meanwhile is no failure.
	case job.do == Resume && b.isFinished() && job.to < 0:
		return errWrongTarget
	}
	job.to = m.board.Under(b.pos)
	return nil
}

// construct walks a worker to a building, then builds or repairs it.
func (m *Match) construct(e *entity, job *task) (finished bool, err error) {
	b := m.teamOf(e).inSight(job.target)
	if b == nil || b.hp <= 0 || b.isFinished() && (job.do == Resume || b.hp == b.maxHP) {
		return true, nil
	}
	switch m.approach(e, b.around(b.pos, m.values.buildingReach)) {
	case underway:
		return false, nil
	case stranded:
		if b.planned && !m.hasOtherBuilder(b, e) {
			m.abandon(b)
		}
		return false, errUnreachable
	case arrived:
	}
	e.facing = m.board.Under(b.pos)
	if job.do == Repair {
		return false, m.repair(e, b)
	}
	if b.planned {
		if err := m.breakGround(b, e); err != nil {
			return false, err
		}
	}
	m.addWork(e, b)
	return false, nil
}

func (m *Match) hasOtherBuilder(site, builder *entity) bool {
	return slices.ContainsFunc(m.entities, func(e *entity) bool {
		return e != builder && e.team == site.team &&
			slices.ContainsFunc(e.tasks, func(job task) bool { return job.do == Resume && job.target == site.handle() })
	})
}

// addWork adds one worker-tick to a site, unless its crew is full.
func (m *Match) addWork(e, site *entity) {
	if site.crewAt != m.tick {
		site.crewAt, site.crew = m.tick, 0
	}
	site.crew++
	if most := site.values.maxBuilders; most > 0 && int(site.crew) > most || m.holdsUpWork(site) {
		return
	}
	e.doing = Building
	before := m.siteHP(site)
	site.workLeft--
	site.hp = min(site.hp+m.siteHP(site)-before, site.maxHP)
	if site.isFinished() {
		site.finishedAt, m.dueAt[site.slot] = m.tick, 0
		m.countMade(site, site.kind)
		if site.has(Spans) {
			m.occupyPlot(site)
		}
	}
}

// siteHP is the health of a site that has taken no damage.
func (m *Match) siteHP(site *entity) fixed.Num {
	missing := int64(site.maxHP - max(m.values.siteHP.of(site.maxHP), 1))
	return site.maxHP - fixed.Num(missing*int64(site.workLeft)/int64(site.values.time))
}

func (m *Match) repair(e, b *entity) error {
	gain := min(max(m.values.repairSpeed.of(b.maxHP/fixed.Num(b.values.time)), 1), b.maxHP-b.hp)
	var cost amounts
	for r, whole := range b.values.cost {
		cost[r] = fixed.Num(int64(m.values.repairCost.of(whole)) * int64(gain) / int64(b.maxHP))
	}
	s := &m.sides[e.side]
	if !s.affords(cost) {
		return errCannotAfford
	}
	s.pay(cost)
	b.hp, e.doing = b.hp+gain, Building
	return nil
}
