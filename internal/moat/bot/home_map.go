package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// The land is surveyed often while it is being explored or dug, and seldom once it is settled.
	surveyPeriod, settledSurveyPeriod = 10 * second, 40 * second
	// homeRange is how far from a town hall the land is surveyed, in steps. It grows when
	// wood or stone is scarce that near.
	homeRange = 48
	// woodInReach is what a worker cuts in about four minutes. With less known for each, a player looks farther.
	woodInReach = 200
)

// homeMap is the land that a player can work: what is known, and can be walked to from a town hall.
type homeMap struct {
	// steps is, for each cell, one more than the walk to the nearest town hall; 0 is not reached.
	steps []uint8
	// reached lists those cells, and deposits those of each resource, from the nearest out.
	reached  []int32
	deposits [resources][]rts.Cell
	// woodLeft is the wood in those deposits.
	woodLeft int
	// open is set if it borders on the unknown.
	open    bool
	walked  int
	halls   int
	drawnAt game.Tick
	// due is when to redraw it, because the ground is about to change; 0 is not.
	due game.Tick
}

// resource is what workers gather.
type resource int

const (
	wood resource = iota
	stone
	resources
)

// yield is what a cover gives to a worker.
func yield(cover rts.Cover) (resource, bool) {
	if cover == rts.Forest {
		return wood, true
	}
	return stone, cover.IsDeposit()
}

func (p *player) contains(cell rts.Cell) bool {
	return cell.X >= 0 && cell.Y >= 0 && cell.X < p.picture.Size && cell.Y < p.picture.Size
}

func (p *player) clamped(cell rts.Cell) rts.Cell {
	return rts.Cell{X: min(max(cell.X, 0), p.picture.Size-1), Y: min(max(cell.Y, 0), p.picture.Size-1)}
}

func (p *player) index(cell rts.Cell) int { return cell.Y*p.picture.Size + cell.X }

func (p *player) ground(cell rts.Cell) rts.Ground { return p.picture.Ground[p.index(cell)] }

func (p *player) centre() rts.Cell { return rts.Cell{X: p.picture.Size / 2, Y: p.picture.Size / 2} }

// walk is the number of steps from a cell to the nearest town hall.
func (p *player) walk(cell rts.Cell) (steps int, reached bool) {
	if !p.contains(cell) {
		return 0, false
	}
	steps = int(p.homeMap.steps[p.index(cell)])
	return steps - 1, steps > 0
}

// isStranded reports whether a unit has no way home, as in a pit, a closed keep or a fold of the wall.
func (p *player) isStranded(unit *rts.Entity) bool {
	if _, reached := p.walk(unit.Cell()); reached {
		return false
	}
	return p.keep.inside[unit.Cell()] || p.contains(unit.Cell()) && p.ground(unit.Cell()).Dug() > p.rules.maxSlope || p.hasFailedToLeave(unit)
}

// isShutIn reports whether the town halls stand in a closed yard.
func (p *player) isShutIn() bool {
	home := &p.homeMap
	return !home.open && home.walked == len(home.reached) && len(home.reached) < len(home.steps)/4
}

// corner is the lowest corner of a building.
func (p *player) corner(building *rts.Entity) rts.Cell {
	half := int32(p.rules.footprint[building.Kind]) * rts.Subcells / 2
	return rts.Cell{X: int((building.X - half) / rts.Subcells), Y: int((building.Y - half) / rts.Subcells)}
}

// surveyLand redraws the home map from time to time, and whenever a town hall is won or lost.
func (p *player) surveyLand() {
	home, halls := &p.homeMap, p.census.finished[rts.TownHall]
	period := settledSurveyPeriod
	if p.scouting.explorer != 0 || p.census.monument != nil || len(p.threat.pests) > 0 || p.isShutIn() {
		period = surveyPeriod
	}
	if p.now() < home.drawnAt+period && len(halls) == home.halls && (home.due == 0 || p.now() < home.due) {
		return
	}
	home.drawnAt, home.halls, home.due = p.now(), len(halls), 0
	p.markBuilt()
	for _, index := range home.reached {
		home.steps[index] = 0
	}
	home.reached, home.walked, home.woodLeft, home.open = home.reached[:0], 0, 0, false
	for r := range home.deposits {
		home.deposits[r] = home.deposits[r][:0]
	}
	for _, hall := range halls {
		for cell := range square(p.corner(hall), p.rules.footprint[rts.TownHall]) {
			home.reach(p.index(cell), 1)
		}
	}
	p.spread(homeRange)
	if home.woodLeft < woodInReach/2*len(p.census.workers) {
		p.spread(2 * homeRange)
	}
	if len(home.deposits[wood]) < 20 || len(home.deposits[stone]) == 0 {
		p.spread(4 * homeRange)
	}
	p.planBase()
}

func (home *homeMap) reach(index int, steps uint8) {
	home.steps[index] = steps
	home.reached = append(home.reached, int32(index))
}

// footing is the altitude at which the player's units cross a cell, which is lower in a gate.
func (p *player) footing(index int) int {
	ground, size := &p.picture.Ground[index], p.picture.Size
	if ground.Altitude > ground.Original && p.wall.decks[rts.Cell{X: index % size, Y: index / size}] {
		return int(ground.Original)
	}
	return int(ground.Altitude)
}

// spread is a breadth-first search. Taking diagonals on every other step makes its rings octagons,
// which is near enough to true distance.
func (p *player) spread(limit uint8) {
	home, size, ground := &p.homeMap, p.picture.Size, p.picture.Ground
	steps := func(from, to int) bool {
		if !p.picture.Explored[to] {
			home.open = true
			return false
		}
		return ground[to].Fluid != rts.Lava && abs(p.footing(to)-p.footing(from)) <= p.rules.maxSlope
	}
	for ; home.walked < len(home.reached) && home.steps[home.reached[home.walked]] <= limit; home.walked++ {
		at := int(home.reached[home.walked])
		x, y, next := at%size, at/size, home.steps[at]+1
		if r, ok := yield(ground[at].Cover); ok {
			home.deposits[r] = append(home.deposits[r], rts.Cell{X: x, Y: y})
			if r == wood {
				home.woodLeft += int(ground[at].Amount)
			}
		}
		moves := [4]int{1, size, -1, -size}
		open := [4]bool{x < size-1, y < size-1, x > 0, y > 0}
		for i, move := range moves {
			open[i] = open[i] && steps(at, at+move)
			if open[i] && home.steps[at+move] == 0 {
				home.reach(at+move, next)
			}
		}
		for i := 0; i < len(moves) && next%2 == 0; i++ {
			j := (i + 1) % len(moves)
			if to := at + moves[i] + moves[j]; open[i] && open[j] && home.steps[to] == 0 && steps(at+moves[i], to) {
				home.reach(to, next)
			}
		}
	}
}
