package rts

import (
	"errors"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// A soldier that has long failed to get to a fight stops pressing, and waits in line behind the friend in its way.
// It is then in a pause that does not run down. That is what keeps the rear ranks of a battle cheap.

const (
	// A soldier starts a line once it has been hindered for jamTicks, or longJamTicks at the front. It joins the
	// end of one after shortJamTicks.
	shortJamTicks, jamTicks, longJamTicks = 15, 50, 100
	// It waits for a friend who does not move for headTicks at the head of a line, and for lineTicks further back.
	headTicks, lineTicks game.Tick = 100, 300
	// frontDepth is how far from having its target in reach a warrior keeps looking for a gap.
	frontDepth  = 3 * fixed.Half
	longestLine = 100
	// lineGap is how far the friend goes before the soldier follows.
	lineGap = 5 * fixed.One / 4
)

// placeInLine is whom a soldier waits behind, if anyone.
type placeInLine struct {
	ahead  Handle
	leaves game.Tick
}

func (e *entity) isInLine() bool { return e.ahead != 0 }

// isEngaged reports whether it fights, or is trying or waiting to.
func (e *entity) isEngaged() bool { return e.target != 0 || e.isInLine() }

func (e *entity) standsInBattle() bool { return e.isEngaged() && !e.steps() }

// friendToWaitBehind is nil for a hindered unit that is to keep pressing.
func (m *Match) friendToWaitBehind(e *entity, near *obstacles) *entity {
	if e.jammed < shortJamTicks || e.has(Works) || e.target == 0 && !e.does(AttackMove) {
		return nil
	}
	ahead := near.friendIn(e.step)
	if ahead == nil || e.jammed < jamTicks && !ahead.isInLine() {
		return nil
	}
	// A warrior just behind the front stays ready to fill a gap, unless it has only shuffled about for long.
	if m.isAtFront(e) && (e.jammed < longJamTicks || e.stalled > 0) {
		return nil
	}
	if !m.leadsToFight(ahead) {
		return nil
	}
	return ahead
}

// leadsToFight reports whether a soldier has a target, or is in a line behind one who stands with one. A line
// that leads anywhere else is breaking up, and joining it could close a loop.
func (m *Match) leadsToFight(e *entity) bool {
	head := m.headOfLine(e)
	return head != nil && head.standsInBattle()
}

// headOfLine is the soldier itself if it waits for nobody, and nil if its line is broken or too long.
func (m *Match) headOfLine(e *entity) *entity {
	for range longestLine {
		if e == nil || !e.isInLine() {
			return e
		}
		e = m.teamOf(e).inSight(e.ahead)
	}
	return nil
}

func (m *Match) isAtFront(e *entity) bool {
	target := m.teamOf(e).inSight(e.target)
	return target != nil && e.strikesByHand() && target.aimPoint(target.was, e.pos).Sub(e.pos).Squared() <= (e.values.reach+frontDepth).Squared()
}

func (m *Match) waitBehind(e, ahead *entity) {
	e.placeInLine = placeInLine{ahead.handle(), m.tick + headTicks}
	if ahead.isInLine() {
		e.leaves = m.tick + lineTicks
	}
	e.target, e.walk.heading, e.turned = 0, noMotion, false
	m.inLine.add(e.slot)
	e.pause = longestPause
}

func (m *Match) leaveLine(e *entity) {
	e.placeInLine, e.pause = placeInLine{}, 1
	m.wake(e)
}

// keepsWaiting is asked of a soldier in line whenever it is its turn to look about.
func (m *Match) keepsWaiting(e *entity, targets *targetIndex) bool {
	ahead := m.teamOf(e).inSight(e.ahead)
	if ahead == nil || !ahead.isEngaged() || ahead.pos.Sub(e.pos).Squared() > lineGap.Squared() {
		e.jammed = 0
		return false
	}
	return m.tick < e.leaves && m.bestTarget(e, targets, true) == nil
}

func (m *Match) visitLine(c *codec.Codec, e *entity) {
	codec.Int(c, &e.ahead)
	codec.Between(c, &e.leaves, 0, m.tick+lineTicks)
	if e.ahead == 0 || e.pause != longestPause || e.target != 0 || e.has(Works) {
		c.Fail(errors.New("a unit is in line, and does not wait"))
	}
}
