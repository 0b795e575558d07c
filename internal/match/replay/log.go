package replay

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
)

// Visit writes or reads the log column by column, since like values compress best together.
func (l *Log) Visit(c *codec.Codec) {
	var previous game.Tick
	codec.Slice(c, &l.Orders, maxOrders, func(order *Order) {
		wait := order.Tick - previous
		codec.Between(c, &wait, 0, math.MaxInt32-previous)
		if c.Reading() {
			order.Tick = previous + wait
		}
		previous = order.Tick
	})
	for i := range l.Orders {
		codec.Between(c, &l.Orders[i].Side, 0, maxSide)
	}
	for i := range l.Orders {
		codec.Data(c, &l.Orders[i].Data)
	}
	codec.Slice(c, &l.Hashes, maxHashes, func(hash *game.Hash) { codec.Hash(c, hash) })
}

// Detached gives a log that no longer keeps alive the bytes that it was read from.
func (l Log) Detached() Log {
	orders := slices.Clone(l.Orders)
	for i := range orders {
		orders[i].Data = slices.Clone(orders[i].Data)
	}
	return Log{Orders: orders, Hashes: l.Hashes}
}
