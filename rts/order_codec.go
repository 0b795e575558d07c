package rts

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/codec"
)

// orderLimits are above the JSON of the largest order.
var orderLimits = bounded.Limits{Bytes: 64 << 10, Items: MaxOrderUnits}

// ParseOrder reads an Order from JSON.
func (Rules) ParseOrder(text []byte) (game.Order, error) {
	var order Order
	if orderLimits.Unmarshal(text, &order) != nil || !order.wellFormed() {
		return nil, game.Malformed
	}
	// The rules ignore the order of units, and ascending handles are stored as small steps.
	slices.Sort(order.Units)
	return order, nil
}

// DecodeOrder reads what Order.AppendBinary wrote.
func (Rules) DecodeOrder(stored []byte) (game.Order, error) {
	var order Order
	c := codec.Reader(stored)
	order.visit(c)
	if err := c.Finish(); err != nil {
		return nil, fmt.Errorf("stored order: %w", err)
	}
	return order, nil
}

// AppendBinary implements encoding.BinaryAppender.
func (o Order) AppendBinary(data []byte) ([]byte, error) {
	if len(o.Units) > MaxOrderUnits || len(o.Cells) > MaxOrderCells {
		return nil, game.Malformed
	}
	c := codec.Writer(data)
	o.visit(c)
	return c.Bytes(), nil
}

func (o *Order) visit(c *codec.Codec) {
	hasTo, hasTarget, hasKind, hasCells, hasFluid := o.To != nil, o.Target != 0, o.Kind != 0, len(o.Cells) > 0, o.Fluid != Dry
	codec.Int(c, &o.Do)
	codec.Flags(c, &o.Queue, &hasTo, &hasTarget, &hasKind, &hasCells, &hasFluid)
	if hasTo {
		if c.Reading() {
			o.To = new(Cell)
		}
		codec.Ints(c, &o.To.X, &o.To.Y)
	}
	if hasTarget {
		codec.Int(c, &o.Target)
	}
	if hasKind {
		codec.Int(c, &o.Kind)
	}
	if hasFluid {
		codec.Int(c, &o.Fluid)
	}
	if hasCells {
		var last Cell
		codec.Slice(c, &o.Cells, MaxOrderCells, func(cell *Cell) {
			codec.Delta(c, &cell.X, &last.X)
			codec.Delta(c, &cell.Y, &last.Y)
		})
	}
	var last Handle
	codec.Slice(c, &o.Units, MaxOrderUnits, func(unit *Handle) { codec.Delta(c, unit, &last) })
}

// wellFormed checks what can be checked without a match.
func (o *Order) wellFormed() bool {
	if len(o.Units) > MaxOrderUnits || len(o.Cells) > MaxOrderCells || o.Fluid > Lava || !kindNames.Has(o.Kind) {
		return false
	}
	switch o.Do {
	case Move, AttackMove, Harvest, Rally, Pour, Bombard:
		return o.To != nil
	case Build:
		return o.To != nil && o.Kind.IsBuilding()
	case Train:
		return o.Kind.IsUnit()
	case Research:
		return o.Kind.IsResearch()
	case Dig, Fill, Raise:
		return len(o.Cells) > 0
	case Attack, Stop, Hold, Resume, Repair, Cancel, Resign:
		return true
	}
	return false
}
