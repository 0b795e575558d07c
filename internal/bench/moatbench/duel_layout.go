package moatbench

import (
	"fmt"
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

const (
	fieldSize = 160
	// maxRank is the most pieces of one kind in an army, which keeps it on the field whatever they cost.
	maxRank = 400
)

// layout is how one duel is set out. All of it is drawn from a seed.
type layout struct {
	dice *random.Stream
	// favourite is the favourite's slot.
	favourite game.Side
	// angle is the way from the favourite to the underdog.
	angle float64
	// apart is the cells between the two fronts, and spacing those between two neighbours.
	apart   int
	spacing float64
	// breadth is an army's width over its depth.
	breadth float64
	// shuffled mixes the ranks of an army, and holding makes a defender hold.
	shuffled, holding bool
}

func drawLayout(seed game.Seed, duel matchup) layout {
	dice := random.New(seed, "layout")
	l := layout{
		dice: dice, favourite: game.Side(dice.Below(2)), angle: float64(dice.Below(16)) * math.Pi / 8,
		apart: dice.Between(16, 30), spacing: []float64{1, 1, 1.5, 2}[dice.Below(4)], breadth: []float64{1, 2, 4}[dice.Below(3)],
		shuffled: dice.Below(2) == 0, holding: dice.Below(2) == 0,
	}
	// Moats and buildings follow the grid.
	if duel.field != openField || duel.underdog[0].kind.IsBuilding() {
		l.angle, l.spacing = float64(dice.Below(4))*math.Pi/2, 1
	}
	return l
}

func (l layout) String() string {
	return fmt.Sprintf("slot %d, %.0f°, %d apart, spacing %v, breadth %v, shuffled %v, holding %v",
		l.favourite, l.angle*180/math.Pi, l.apart, l.spacing, l.breadth, l.shuffled, l.holding)
}

// cell is at a distance ahead of the favourite's front, and to its side.
func (l layout) cell(ahead, aside float64) rts.Cell {
	sin, cos := math.Sincos(l.angle)
	ahead -= float64(l.apart / 2)
	// The offset keeps a half from being rounded one way or the other by the last bit of a sine.
	round := func(n float64) int { return fieldSize/2 + int(math.Floor(n+0.501)) }
	return rts.Cell{X: round(ahead*cos - aside*sin), Y: round(ahead*sin + aside*cos)}
}

func (l layout) columns(pieces int) int {
	return int(math.Ceil(math.Sqrt(float64(pieces) * l.breadth)))
}

// block sets out an army in rows, from its front backwards. Backwards is 1 or -1, along the layout's angle.
func (l layout) block(side game.Side, kinds []rts.Kind, front, backwards float64) (pieces []rts.Piece) {
	spacing, columns := l.spacing, l.columns(len(kinds))
	if kinds[0].IsBuilding() {
		spacing = 3
	}
	kinds = slices.Clone(kinds)
	for i := len(kinds) - 1; l.shuffled && i > 0; i-- {
		j := l.dice.Below(i + 1)
		kinds[i], kinds[j] = kinds[j], kinds[i]
	}
	for i, kind := range kinds {
		row, column := float64(i/columns), float64(i%columns-columns/2)
		pieces = append(pieces, rts.Piece{Side: side, Kind: kind, At: l.cell(front+backwards*row*spacing, column*spacing)})
	}
	return pieces
}

// terrain shapes a field before a defender of that many pieces.
func (l layout) terrain(f field, defenders int) []rts.Patch {
	strip := func(near, far, left, right int, p rts.Patch) rts.Patch {
		a, b := l.cell(float64(near), float64(left)), l.cell(float64(far), float64(right))
		onField := func(n int) int { return min(max(n, 0), fieldSize-1) }
		p.From = rts.Cell{X: onField(min(a.X, b.X)), Y: onField(min(a.Y, b.Y))}
		p.To = rts.Cell{X: onField(max(a.X, b.X)), Y: onField(max(a.Y, b.Y))}
		return p
	}
	const level, edge = 10, 2 * fieldSize
	switch f {
	case behindWater:
		return []rts.Patch{strip(1, 3, -edge, edge, rts.Patch{Dug: 1, Fluid: rts.Water})}
	case onCliff:
		end := l.columns(defenders) / 2
		return []rts.Patch{strip(-edge, 0, -edge, edge, rts.Patch{Altitude: new(level + 2)}), strip(1, 1, end, end+1, rts.Patch{Altitude: new(level + 1)})}
	case atBreach:
		back := l.dice.Between(1, 3)
		return []rts.Patch{strip(back, back, -edge, edge, rts.Patch{Dug: 2}), strip(back, back, 0, 0, rts.Patch{Altitude: new(level)})}
	default:
		return nil
	}
}
