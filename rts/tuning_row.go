package rts

import (
	"cmp"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// tuningRow declares a Row. Its numbers are text, so that they are exact and read as in a file.
type tuningRow struct {
	key string
	// into points to the field of values that the row fills. Its type gives the usual unit and step.
	into       any
	unit, step string
	// value is the standard one, and the classic one too unless that is given.
	value, classic string
	min, max       string
	note           string
	// needs keeps the row at its classic value in the editions that lack a feature.
	needs feature
}

// speed is in cells per tick. Its row is in cells per second.
type speed fixed.Num

func (r tuningRow) describe() Row {
	unit, step := "", "0.001"
	switch r.into.(type) {
	case *int:
		step = "1"
	case *bool:
		unit, step, r.min, r.max = "0 or 1", "1", "0", "1"
	case *game.Tick:
		unit, step = "s", "0.1"
	case *factor:
		unit = "×"
	case *speed:
		unit = "cells/s"
	}
	return Row{
		Key: r.key, Unit: cmp.Or(r.unit, unit), Note: r.note, Min: exact(r.min), Max: exact(r.max), Step: exact(cmp.Or(r.step, step)),
		Classic: exact(cmp.Or(r.classic, r.value)), Standard: exact(r.value),
	}
}

func (r tuningRow) store(value Decimal) {
	switch into := r.into.(type) {
	case *int:
		*into = value.Whole()
	case *bool:
		*into = value != 0
	case *game.Tick:
		*into = game.Tick(value * ticksPerSecond / thousand)
	case *factor:
		*into = factor(value)
	case *speed:
		*into = speed(value.fixed() / ticksPerSecond)
	case *fixed.Num:
		*into = value.fixed()
	default:
		panic("tuning row " + r.key + " fills a field of an unknown type")
	}
}

func exact(text string) Decimal {
	var value Decimal
	if err := value.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
	return value
}

func (d Decimal) fixed() fixed.Num { return fixed.Ratio(int64(d), thousand) }

// decimal rounds to the nearest thousandth.
func decimal(n fixed.Num) Decimal { return Decimal((int64(n)*thousand + int64(fixed.Half)) >> 16) }
