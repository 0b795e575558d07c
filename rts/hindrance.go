package rts

import "github.com/rejeu/rejeu/rts/internal/terrain"

const (
	// detourTicks is how long a unit remembers the side by which it went round a body.
	detourTicks = 8
	// After patienceTicks without a step, a unit squeezes past the friends on its way for squeezeTicks.
	patienceTicks, squeezeTicks = 30, 10
	// A unit pauses once it has made no step for pauseAfter ticks, for as long again, up to longestPause.
	pauseAfter, longestPause = 3, 12
)

// steering is how a unit is getting past the bodies in its way.
type steering struct {
	// detour is 1 or -1, the side by which it goes round, for detourLeft more ticks.
	detour     int8
	detourLeft uint8
	// stalled counts the ticks since it last made a step, and barred those in which an enemy was in its way.
	stalled, barred uint8
	// jammed counts the ticks in which bodies have hindered it, since it last went freely for a while.
	jammed uint8
	// pause is the ticks until a unit that is hemmed in tries again. It keeps its step meanwhile, and so its place in the file.
	pause uint8
}

// justHindered reports whether a body was in its way in the last tick.
func (s *steering) justHindered() bool { return s.detourLeft == detourTicks }

func (s *steering) squeezes() bool { return s.stalled >= patienceTicks }

// pauseIfHemmedIn follows a tick without a step. A unit that enemies bar does not pause before it may fight them.
func (e *entity) pauseIfHemmedIn(barred bool) {
	if e.target != 0 {
		// It waits for its turn at the front, however long that takes.
		e.stalled = min(e.stalled, longestPause)
	}
	if e.stalled >= pauseAfter && !e.squeezes() && !e.has(Works) && (!barred || e.barred >= screenTicks) {
		e.pause = min(e.stalled, longestPause)
		e.stalled = min(e.stalled+e.pause, patienceTicks-1)
		e.jammed = min(e.jammed+e.pause, longJamTicks)
	}
}

// sitsOut counts down a unit's pause, and reports whether that takes up the tick.
func (e *entity) sitsOut() bool {
	if e.pause > 0 && !e.isInLine() {
		e.pause--
	}
	return e.pause > 0
}

func (s *steering) goFreely() {
	s.countStall(false)
	s.detourLeft = max(s.detourLeft, 1) - 1
	if s.detourLeft == 0 {
		s.detour, s.barred, s.jammed = 0, 0, 0
	}
}

func (s *steering) countStall(stalled bool) {
	if stalled || s.squeezes() {
		s.stalled = (s.stalled + 1) % (patienceTicks + squeezeTicks)
	} else {
		s.stalled = 0
	}
}

// isCrowdedOut reports whether enemies have kept a unit from a spot nearby for so long that it should stay
// where it is: a second for each cell that is left.
func (m *Match) isCrowdedOut(e *entity, spot terrain.Index) bool {
	const farthest = 6
	if e.barred == 0 {
		return false
	}
	left := max(cellsApart(e.cell(), m.board.Cell(spot)), 1)
	return left <= farthest && int(e.barred) >= left*ticksPerSecond
}
