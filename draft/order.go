package draft

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/codec"
)

// maxQueue is the most riders that a side may queue.
const maxQueue = 100

var orderLimits = bounded.Limits{Bytes: 64 << 10, Items: maxQueue}

// verb is what an order does. Its values are stored in journals.
type verb uint8

const (
	doPick        verb = iota // take a rider
	doStaffPick               // let the staff make this pick
	doNext                    // play one pick of the computer
	doAdvance                 // play the computer's picks up to our turn
	doStaffFinish             // leave all our picks to the staff
	doFinish                  // play the rest, once our squad is full
	doQueue                   // replace our queue
	doHurry                   // let the staff make another side's pick
	doExpire                  // the clock ran out; no player can send it
)

var playerVerbs = []string{"pick", "staff_pick", "next", "advance", "staff_finish", "finish", "queue", "hurry"}

// order is one command. A pick names its number, so that a late one cannot land on the next turn.
type order struct {
	verb   verb
	number int
	riders []int
}

func (o order) wellFormed() bool {
	if o.number < 0 || o.number > pack.MaxRiders || slices.ContainsFunc(o.riders, func(r int) bool { return r < 0 || r > pack.MaxRiders }) {
		return false
	}
	switch o.verb {
	case doPick:
		return o.number > 0 && len(o.riders) == 1
	case doStaffPick, doHurry, doExpire:
		return o.number > 0 && len(o.riders) == 0
	case doQueue:
		return o.number == 0 && len(o.riders) <= maxQueue &&
			len(slices.Compact(slices.Sorted(slices.Values(o.riders)))) == len(o.riders)
	default:
		return o.number == 0 && len(o.riders) == 0
	}
}

func (o *order) visit(c *codec.Codec) {
	codec.Between(c, &o.verb, doPick, doExpire)
	codec.Int(c, &o.number)
	codec.Slice(c, &o.riders, maxQueue, func(rider *int) { codec.Int(c, rider) })
}

// AppendBinary implements game.Order.
func (o order) AppendBinary(data []byte) ([]byte, error) {
	c := codec.Writer(data)
	o.visit(c)
	return c.Bytes(), nil
}

// DecodeOrder implements game.Rules.
func (Rules) DecodeOrder(stored []byte) (game.Order, error) {
	var o order
	c := codec.Reader(stored)
	o.visit(c)
	if err := c.Finish(); err != nil || !o.wellFormed() {
		return nil, errors.New("stored draft order is damaged")
	}
	return o, nil
}

// ParseOrder implements game.Rules. An order is one of:
//
//	{"do": "pick", "number": 12, "rider": 345}
//	{"do": "staff_pick", "number": 12}, {"do": "hurry", "number": 12}
//	{"do": "queue", "riders": [345, 6]}
//	{"do": "next"}, {"do": "advance"}, {"do": "staff_finish"}, {"do": "finish"}
func (Rules) ParseOrder(text []byte) (game.Order, error) {
	var sent struct {
		Do     string `json:"do"`
		Number int    `json:"number"`
		Rider  *int   `json:"rider"`
		Riders []int  `json:"riders"`
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if orderLimits.Check(text) != nil || decoder.Decode(&sent) != nil || !json.Valid(text) || !slices.Contains(playerVerbs, sent.Do) {
		return nil, game.Malformed
	}
	o := order{verb: verb(slices.Index(playerVerbs, sent.Do)), number: sent.Number, riders: sent.Riders}
	if sent.Rider != nil {
		o.riders = append(o.riders, *sent.Rider)
	}
	if (o.verb == doPick) != (sent.Rider != nil) || !o.wellFormed() {
		return nil, game.Malformed
	}
	return o, nil
}
