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
	fieldSize = 224
	// maxRank is the most pieces of one kind in an army, which keeps it on the field whatever they cost.
	maxRank = 350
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
	// ranks is "in order", "shuffled" or "reversed".
	ranks string
	// holding makes a defender hold, and setback is the cells between it and what it defends.
	holding bool
	setback int
}

func drawLayout(seed game.Seed, duel matchup) layout {
	dice := random.New(seed, "layout")
	l := layout{
		dice: dice, favourite: game.Side(dice.Below(2)), angle: float64(dice.Below(16)) * math.Pi / 8,
		apart: dice.Between(12, 30), spacing: []float64{1, 1, 1.5, 2}[dice.Below(4)], breadth: []float64{0.5, 1, 2, 4, 8}[dice.Below(5)],
		ranks: []string{"in order", "shuffled", "reversed"}[dice.Below(3)], holding: dice.Below(2) == 0, setback: dice.Below(3),
	}
	// Moats and buildings follow the grid.
	if duel.field != openField || duel.underdog[0].kind.IsBuilding() {
		l.angle = float64(dice.Below(4)) * math.Pi / 2
	}
	// A rush is along the edge of a town, and not far behind it.
	if duel.isRush() {
		l.breadth = 8
	}
	return l
}

func (l layout) String() string {
	return fmt.Sprintf("slot %d, %.0f°, %d apart, spacing %v, breadth %v, ranks %s, holding %v, setback %d",
		l.favourite, l.angle*180/math.Pi, l.apart, l.spacing, l.breadth, l.ranks, l.holding, l.setback)
}

// cell is at a distance ahead of the favourite's front, and to its side.
func (l layout) cell(ahead, aside float64) rts.Cell {
	sin, cos := math.Sincos(l.angle)
	ahead -= float64(l.apart / 2)
	// The offset keeps a half from being rounded one way or the other by the last bit of a sine.
	round := func(n float64) int { return fieldSize/2 + int(math.Floor(n+0.501)) }
	return rts.Cell{X: round(ahead*cos - aside*sin), Y: round(ahead*sin + aside*cos)}
}

// columns gives an army the layout's breadth, as far as the field has room.
func (l layout) columns(pieces int, spacing float64) int {
	const widest, deepest = 90, 80
	wanted := min(math.Sqrt(float64(pieces)*l.breadth), widest/spacing)
	return int(math.Ceil(max(wanted, float64(pieces)*spacing/deepest)))
}

// block sets out an army in rows, from its front backwards. Backwards is 1 or -1, along the layout's angle.
func (l layout) block(side game.Side, kinds []rts.Kind, footprint int, front, backwards float64) (pieces []rts.Piece) {
	spacing := l.spacing
	if kinds[0].IsBuilding() {
		spacing = math.Floor(spacing) + float64(footprint)
	}
	kinds, columns := slices.Clone(kinds), l.columns(len(kinds), spacing)
	if l.ranks == "reversed" {
		slices.Reverse(kinds)
	}
	for i := len(kinds) - 1; l.ranks == "shuffled" && i > 0; i-- {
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
		a, b := l.cell(float64(near+l.setback), float64(left)), l.cell(float64(far+l.setback), float64(right))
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
		end := min(l.columns(defenders, l.spacing)/2, 6)
		return []rts.Patch{strip(-edge, 0, -edge, edge, rts.Patch{Altitude: new(level + 2)}), strip(1, 1, end, end+1, rts.Patch{Altitude: new(level + 1)})}
	case atBreach:
		return []rts.Patch{strip(1, 1, -edge, edge, rts.Patch{Dug: 2}), strip(1, 1, 0, 0, rts.Patch{Altitude: new(level)})}
	default:
		return nil
	}
}
