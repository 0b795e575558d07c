package rts

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// maxStones is above what all entities can have in flight, with the quickest reload and the slowest stone.
const maxStones = 1 << 22

// shot is a catapult's stone in flight. It lands where it was aimed, whatever becomes of its thrower.
type shot struct {
	side              game.Side
	kind              Kind
	from, to          fixed.Vec
	thrownAt, landsAt game.Tick
	// thrower is its id, and names its handle for each team that saw it throw.
	thrower Handle
	names   [MaxSides]Handle
}

func (e *entity) throwsStones() bool { return e.weapon == StoneWeapon }

// throw sends a stone to a position.
func (m *Match) throw(e *entity, to fixed.Vec) {
	flight := to.Sub(e.pos).Length()/e.values.stoneSpeed + 1
	s := shot{side: e.side, kind: e.kind, from: e.pos, to: to, thrownAt: m.tick, landsAt: m.tick + game.Tick(flight), thrower: e.id}
	for t := range m.teams {
		if m.teams[t].sees(e) {
			s.names[t] = e.handles[t]
		}
	}
	m.stones = append(m.stones, s)
}

func (m *Match) landStones() {
	due := func(s shot) bool { return s.landsAt <= m.tick }
	if !slices.ContainsFunc(m.stones, due) {
		return
	}
	c := borrowCrowd()
	defer c.release()
	var near zone.Set
	for i := range m.stones {
		if s := &m.stones[i]; due(*s) {
			splash := m.values.kinds[s.kind].splash
			c.wanted.addAll(windowOn(s.to, splash))
			near.AddAll(zone.Around(s.to.X.Floor(), s.to.Y.Floor(), splash.Ceil()+halfFootprint))
		}
	}
	m.moveMarkers()
	m.fileWanted(c, m.units)
	buildings := slices.DeleteFunc(slices.AppendSeq(c.chosen[:0], m.within(&near, buildingClass)), func(b *entity) bool { return b.planned })
	for i := range m.stones {
		if s := &m.stones[i]; due(*s) {
			m.land(s, c, buildings)
		}
	}
	m.stones = slices.DeleteFunc(m.stones, due)
}

func (m *Match) land(s *shot, units *crowd, buildings []*entity) {
	weapon := &m.values.kinds[s.kind]
	for i := range units.within(windowOn(s.to, weapon.splash)) {
		m.splash(s, units.bodies[i].unit)
	}
	for _, b := range buildings {
		m.splash(s, b)
	}
	m.batterAround(s.to, weapon.splash, weapon.againstBuildings.of(weapon.damage), s.side)
}

// splash hurts an enemy that is near where a stone lands: fully at the centre, and by half at the rim.
func (m *Match) splash(s *shot, victim *entity) {
	weapon, nearest := &m.values.kinds[s.kind], victim.nearestTo(s.to)
	gap := nearest.Sub(s.to)
	if victim.team == m.sides[s.side].team || gap.Squared() > weapon.splash.Squared() {
		return
	}
	full := m.damage(weapon, s.from, victim)
	if m.isPoorFooting(m.sides[s.side].team, s.from) {
		full = m.values.waderDeals.of(full)
	}
	damage := int64(m.byTargetsFooting(StoneWeapon, s.from, victim, full))
	damage -= damage * int64(gap.Length()) / int64(2*weapon.splash)
	m.hurt(victim, s.side, fixed.Num(damage))
	m.announceImpact(victim)
	t := &m.teams[m.sides[s.side].team]
	m.blows = append(m.blows, blow{by: t.inSight(s.names[t.index]), victim: victim, impact: s.to, splash: weapon.splash})
}

// announceImpact tells of a blow by a stone. It names no thrower, who must not learn of a victim under the fog.
func (m *Match) announceImpact(victim *entity) {
	for i := range m.teams {
		if t := &m.teams[i]; t.changeLog != nil && t.sees(victim) {
			t.changeLog.blows.add([2]Handle{0, victim.handles[i]})
		}
	}
	if m.everyone != nil {
		m.everyone.blows.add([2]Handle{0, victim.id})
	}
}

func (m *Match) visitStones(c *codec.Codec) {
	if !m.values.edition.has(catapults) {
		return
	}
	codec.Slice(c, &m.stones, maxStones, func(s *shot) {
		m.visitOwner(c, &s.side)
		m.visitKind(c, &s.kind, func(k Kind) bool { return k.Weapon() == StoneWeapon })
		m.visitPosition(c, &s.from)
		m.visitPosition(c, &s.to)
		codec.Between(c, &s.thrownAt, 0, m.tick)
		codec.Between(c, &s.landsAt, m.tick, math.MaxInt32)
		codec.Between(c, &s.thrower, 1, m.born)
		for t := range m.teams {
			codec.Between(c, &s.names[t], 0, Handle(len(m.teams[t].named)-1))
		}
	})
}
