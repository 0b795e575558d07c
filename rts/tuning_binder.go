package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// binding ties a row to the field of values that it fills.
type binding struct {
	Row
	store func(Decimal)
}

// binder collects the bindings of a tuning. Each method declares a row in one unit, with its
// default and its bounds. Numbers are text so that they are exact and read as they do in a file.
type binder struct{ rows []*binding }

func exact(text string) Decimal {
	var value Decimal
	if err := value.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
	return value
}

func (b *binder) add(key, unit, value, low, high, step, note string, store func(Decimal)) *binding {
	row := &binding{Row{key, unit, note, exact(low), exact(high), exact(step), exact(value), exact(value)}, store}
	b.rows = append(b.rows, row)
	return row
}

// classic sets the row apart in the classic tuning.
func (row *binding) classic(value string) { row.Classic = exact(value) }

func (b *binder) count(into *int, key, unit, value, low, high, note string) *binding {
	return b.add(key, unit, value, low, high, "1", note, func(d Decimal) { *into = d.Whole() })
}

func (b *binder) number(into *fixed.Num, key, unit, value, low, high, note string) {
	b.add(key, unit, value, low, high, "0.001", note, func(d Decimal) { *into = d.fixed() })
}

func (b *binder) amount(into *fixed.Num, key, unit, value, high, note string) {
	b.add(key, unit, value, "0", high, "1", note, func(d Decimal) { *into = d.fixed() })
}

func (b *binder) speed(into *fixed.Num, key, value, note string) {
	b.add(key, "cells/s", value, "0.5", "6", "0.001", note, func(d Decimal) { *into = d.fixed() / ticksPerSecond })
}

func (b *binder) seconds(into *game.Tick, key, value, low, high, note string) *binding {
	return b.add(key, "s", value, low, high, "0.1", note, func(d Decimal) { *into = game.Tick(d * ticksPerSecond / thousand) })
}

func (b *binder) factor(into *factor, key, value, low, high, note string) {
	b.add(key, "×", value, low, high, "0.001", note, func(d Decimal) { *into = factor(d) })
}

// addition declares a switch that is on in the standard tuning alone.
func (b *binder) addition(into *bool, key, note string) {
	b.add(key, "0 or 1", "1", "0", "1", "1", note, func(d Decimal) { *into = d != 0 }).classic("0")
}

func (d Decimal) fixed() fixed.Num { return fixed.Ratio(int64(d), thousand) }

// decimal rounds to the nearest thousandth.
func decimal(n fixed.Num) Decimal { return Decimal((int64(n)*thousand + int64(fixed.Half)) >> 16) }
