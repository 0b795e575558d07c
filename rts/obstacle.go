package rts

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// largestRadius is the most that a tuning allows.
const largestRadius = fixed.One * 45 / 100

// blocks reports whether a unit is solid to another that walks. An enemy always is. A friend is only
// where that makes a front or a file; elsewhere friends overlap, and separate pushes them apart.
func (e *entity) blocks(walker *entity) bool {
	switch {
	case e.team != walker.team:
		return true
	case walker.has(Works) && walker.target == 0, walker.rank() < e.rank():
		return false
	case e.isEngaged() && walker.target == 0 && !walker.does(AttackMove):
		return false
	case e.step == noMotion:
		return e.target != 0
	case e.step.Dot(walker.step) <= 0, walker.squeezes() && !e.isEngaged():
		return false
	}
	// Of two that go the same way, only the one behind gives way.
	return e.was.Sub(walker.was).Dot(e.direction().Add(walker.direction())) > 0
}

// obstacles is the bodies that one unit may walk into in this tick.
type obstacles struct {
	count int
	list  [maxObstacles]obstacle
}

type obstacle struct {
	// offset is from the unit. A step may not end nearer to it than the root of clearance.
	offset    fixed.Vec
	clearance int64
	unit      *entity
	enemy     bool
}

// obstaclesTo lists the solid bodies within a stride of a unit. The list holds until the next call.
func (c *crowd) obstaclesTo(b *body, stride fixed.Num) *obstacles {
	e, near := b.unit, &c.near
	near.count = 0
	for _, i := range c.touching(e.pos, b.radius+stride) {
		other := &c.bodies[i]
		if other == b || !other.unit.blocks(e) {
			continue
		}
		// A unit that already overlaps a body may step away from it.
		offset, contact := other.pos.Sub(e.pos), b.radius+other.radius
		near.list[near.count] = obstacle{offset, min(contact.Squared(), offset.Squared()), other.unit, other.team != b.team}
		near.count++
		if near.count == maxObstacles {
			break
		}
	}
	return near
}

func (o *obstacle) stops(step fixed.Vec) bool { return o.offset.Sub(step).Squared() < o.clearance }

func (near *obstacles) hit(step fixed.Vec) bool {
	for i := range near.list[:near.count] {
		if near.list[i].stops(step) {
			return true
		}
	}
	return false
}

func (near *obstacles) hitsEnemy(step fixed.Vec) bool {
	for i := range near.list[:near.count] {
		if o := &near.list[i]; o.enemy && o.stops(step) {
			return true
		}
	}
	return false
}

// friendIn is the nearest friend who stops a step, and who fights or waits to. It is nil if there is none.
func (near *obstacles) friendIn(step fixed.Vec) (friend *entity) {
	least := int64(math.MaxInt64)
	for i := range near.list[:near.count] {
		if o := &near.list[i]; !o.enemy && o.stops(step) && o.offset.Squared() < least && o.unit.standsInBattle() {
			friend, least = o.unit, o.offset.Squared()
		}
	}
	return friend
}

// lean is positive if the bodies that stop a step lie more on the side of a positive turn.
func (near *obstacles) lean(step fixed.Vec) (sum int64) {
	for i := range near.list[:near.count] {
		if o := &near.list[i]; o.stops(step) {
			sum += o.offset.Dot(fixed.Vec{X: -step.Y, Y: step.X})
		}
	}
	return sum
}

// pushesIntoEnemy reports whether a push would take a body into an enemy's, or further into it.
func (c *crowd) pushesIntoEnemy(b *body, push fixed.Vec) bool {
	// No enemy is beside a unit that none sees.
	if !b.unit.isSighted() {
		return false
	}
	to := b.pos.Add(push)
	return slices.ContainsFunc(c.touching(to, b.radius), func(i uint16) bool {
		other := &c.bodies[i]
		return other.team != b.team && other.pos.Sub(to).Squared() < other.pos.Sub(b.pos).Squared()
	})
}
