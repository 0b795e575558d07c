package replay

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/stored"
)

const (
	maxOrders = 2_000_000
	maxSide   = 255
)

// Write stores the log column by column, since like values compress best together.
func (l Log) Write(w *stored.Writer) {
	w.Int(len(l.Orders))
	var previous game.Tick
	for _, order := range l.Orders {
		w.Int(int(order.Tick - previous))
		previous = order.Tick
	}
	for _, order := range l.Orders {
		w.Int(int(order.Side))
	}
	for _, order := range l.Orders {
		w.Bytes(order.Data)
	}
	w.Int(len(l.Hashes))
	for _, hash := range l.Hashes {
		w.Fixed(uint64(hash))
	}
}

// ReadLog reads back what Write stored.
func ReadLog(r *stored.Reader) Log {
	var log Log
	log.Orders = make([]Order, r.Count(maxOrders))
	var tick game.Tick
	for i := range log.Orders {
		tick += game.Tick(r.Int(math.MaxInt32 - int(tick)))
		log.Orders[i].Tick = tick
	}
	for i := range log.Orders {
		log.Orders[i].Side = game.Side(r.Int(maxSide))
	}
	for i := range log.Orders {
		log.Orders[i].Data = r.Bytes()
	}
	log.Hashes = make([]game.Hash, r.Count(maxOrders))
	for i := range log.Hashes {
		log.Hashes[i] = game.Hash(r.Fixed())
	}
	return log
}

// Detached gives a log that no longer keeps alive the bytes that it was read from.
func (l Log) Detached() Log {
	orders := slices.Clone(l.Orders)
	for i := range orders {
		orders[i].Data = slices.Clone(orders[i].Data)
	}
	return Log{Orders: orders, Hashes: l.Hashes}
}
