package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// A deposit is deadly for lossMemory once deadlyLosses workers who were sent within deadlyRadius of it have died.
	lossMemory                 = 90 * second
	deadlyLosses, deadlyRadius = 3, 10
	// yardRadius is the ground around the main hall that is never given up.
	yardRadius = 16
)

// trips is what came of the orders to gather. It shows what the map does not: an ambush on the way, or no way at all.
type trips struct {
	// last is each worker's latest.
	last map[rts.Handle]trip
	// fatal is those on which the worker died, each with the time of its death.
	fatal []trip
}

type trip struct {
	from, to rts.Cell
	at       game.Tick
}

// noteLoss takes note of the death of one of the player's own.
func (p *player) noteLoss(id rts.Handle) {
	t := &p.trips
	if last, sent := t.last[id]; sent && !p.reserved[id] && !p.expedition.members[id] {
		last.at = p.now()
		t.fatal = append(slices.DeleteFunc(t.fatal, func(old trip) bool { return p.now() >= old.at+lossMemory }), last)
	}
	delete(t.last, id)
}

// isDeadly reports whether the workers who go to a deposit outside the town keep being killed.
func (p *player) isDeadly(deposit rts.Cell) bool {
	losses := 0
	for _, fatal := range p.trips.fatal {
		if p.now() < fatal.at+lossMemory && within(fatal.to, deposit, deadlyRadius) {
			losses++
		}
	}
	return losses >= deadlyLosses && !within(deposit, p.base.mainHall, yardRadius) && (p.wall.inside == nil || !p.isInsideWall(deposit))
}

// hasFailedToLeave reports whether a worker that was lately sent to gather stands idle where it was.
func (p *player) hasFailedToLeave(worker *rts.Entity) bool {
	last, sent := p.trips.last[worker.ID]
	return sent && doing(worker) == 0 && last.from == worker.Cell() && p.now() < last.at+minute
}
