package siegebench

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

const (
	fieldSize  = 96
	plainLevel = 10
	// ringRadius and passHalfWidth give each line about as many cells as five workers move by two levels in a minute.
	ringRadius, passHalfWidth = 5, 18
)

// site is the land around a town hall. Places are given as cells ahead of the hall, towards the enemy, and aside.
type site uint8

const (
	// openPlain can be attacked from any side.
	openPlain site = iota
	// pass is a dead end between two mountains.
	pass
	// plateau has one ramp, and a stream that falls beside it.
	plateau
)

// position is an earthwork on a site. Its line is moved by some levels, with a verb.
type position struct {
	name   string
	site   site
	verb   rts.Verb
	levels int
	// flooded puts a spring at the end of the line.
	flooded bool
}

var positions = []position{
	{"dry moat around the hall", openPlain, rts.Dig, 2, false},
	{"flooded moat around the hall", openPlain, rts.Dig, 2, true},
	{"rampart around the hall", openPlain, rts.Raise, 2, false},
	{"dry moat across a pass", pass, rts.Dig, 2, false},
	{"flooded moat across a pass", pass, rts.Dig, 2, true},
	{"rampart across a pass", pass, rts.Raise, 2, false},
	{"dam above a ramp", plateau, rts.Raise, 1, false},
}

// layout is how a site lies on the map. All of it is drawn from a seed.
type layout struct {
	seed     game.Seed
	site     site
	defender game.Side
	quarter  int
	// The attackers start that far ahead, and aside.
	ahead, aside int
}

func drawLayout(seed game.Seed, s site) layout {
	dice := random.New(seed, "layout")
	return layout{seed, s, game.Side(dice.Below(2)), dice.Below(4), dice.Between(26, 32), dice.Between(-8, 8)}
}

func (l layout) attacker() game.Side { return 1 - l.defender }

func (l layout) cell(ahead, aside int) rts.Cell {
	for range l.quarter {
		ahead, aside = -aside, ahead
	}
	onField := func(n int) int { return min(max(fieldSize/2+n, 0), fieldSize-1) }
	return rts.Cell{X: onField(ahead), Y: onField(aside)}
}

func (l layout) strip(near, far, left, right int, p rts.Patch) rts.Patch {
	a, b := l.cell(near, left), l.cell(far, right)
	p.From, p.To = rts.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, rts.Cell{X: max(a.X, b.X), Y: max(a.Y, b.Y)}
	return p
}

// land is the site before any work.
func (l layout) land(flooded bool) (patches []rts.Patch) {
	const edge, front = fieldSize, ringRadius
	at := func(altitude int) rts.Patch { return rts.Patch{Altitude: new(plainLevel + altitude)} }
	spring := rts.Patch{Altitude: new(plainLevel - 1), Bed: true, Fluid: rts.Water, Source: true}
	switch l.site {
	case openPlain:
		if flooded {
			patches = append(patches, l.strip(-front-1, -front-1, 0, 0, spring))
		}
	case pass:
		patches = append(patches, l.strip(-edge, front+2, -edge, -passHalfWidth-1, at(10)), l.strip(-edge, front+2, passHalfWidth+1, edge, at(10)))
		if flooded {
			patches = append(patches, l.strip(front, front, passHalfWidth+1, passHalfWidth+1, spring))
		}
	case plateau:
		bed := rts.Patch{Altitude: new(plainLevel + 2), Bed: true, Fluid: rts.Water}
		source := bed
		source.Source = true
		patches = append(patches, l.strip(-edge, front+2, -edge, edge, at(3)), l.strip(front+1, front+1, -3, 3, at(2)), l.strip(front+2, front+2, -3, 3, at(1)),
			l.strip(-9, -4, 6, 11, bed), l.strip(-3, front+2, 6, 6, bed), l.strip(-6, -6, 8, 8, source))
	}
	return patches
}

// line is the cells of the earthwork, in order along it.
func (l layout) line() (cells []rts.Cell) {
	switch l.site {
	case openPlain:
		for turned, side := l, 0; side < 4; side++ {
			for along := -ringRadius; along < ringRadius; along++ {
				cells = append(cells, turned.cell(ringRadius, along))
			}
			turned.quarter++
		}
	case pass:
		for along := -passHalfWidth; along <= passHalfWidth; along++ {
			cells = append(cells, l.cell(ringRadius, along))
		}
	case plateau:
		cells = append(cells, l.cell(ringRadius, 6))
	}
	return cells
}

func (l layout) hall() rts.Piece {
	return rts.Piece{Side: l.defender, Kind: rts.TownHall, At: l.strip(-3, 0, -2, 1, rts.Patch{}).From}
}

// posts are where the defenders stand, front rank first and from the middle out.
func (l layout) posts() (cells []rts.Cell) {
	for ahead := ringRadius - 1; ahead > -ringRadius; ahead-- {
		for n := range 2*ringRadius - 1 {
			if aside := (n + 1) / 2 * (1 - n%2*2); ahead > 0 || ahead < -3 || aside < -2 || aside > 1 {
				cells = append(cells, l.cell(ahead, aside))
			}
		}
	}
	return cells
}

func (l layout) start(tuning rts.Tuning, land []rts.Patch, pieces []rts.Piece) (*rts.Match, error) {
	stock := rts.Stock{Stone: startingStone}
	return rts.New(rts.Setup{
		Rules: rts.Version, Seed: l.seed, Size: fieldSize, Tuning: tuning, Sides: []rts.Party{{Team: 0}, {Team: 1}},
		Scene: &rts.Scene{Terrain: land, Pieces: pieces, Stocks: []rts.Stock{stock, stock}},
	})
}
