package live

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Finish is a tick past the end of any stage.
const Finish game.Tick = 1_000_000

const maxSpeed = 16

type verb int

// The verbs. Their numbers are stored in journals.
const (
	instruct verb = iota
	advance
	pause
	resume
	setSpeed
	leave
)

// playerVerbs is indexed by verb. An order of the stage itself has no verb.
var playerVerbs = []string{"", "advance", "pause", "resume", "speed"}

var orderLimits = bounded.Limits{Bytes: 4096}

type order struct {
	verb verb
	// to and decision belong to advance, speed to setSpeed and stage to instruct.
	to       game.Tick
	decision bool
	speed    int
	stage    stage.Order
}

// ParseOrder implements game.Rules.
func (Rules) ParseOrder(text []byte) (game.Order, error) {
	var head struct {
		Do string `json:"do"`
	}
	if orderLimits.Unmarshal(text, &head) != nil || !slices.Contains(playerVerbs, head.Do) {
		return nil, game.Malformed
	}
	if head.Do == "" {
		return instruction(stage.Rules{}.ParseOrder(text))
	}
	var sent struct {
		Do       string    `json:"do"`
		To       game.Tick `json:"to"`
		Decision bool      `json:"decision"`
		Speed    int       `json:"speed"`
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&sent)
	o := order{verb: verb(slices.Index(playerVerbs, sent.Do)), to: sent.To, decision: sent.Decision, speed: sent.Speed}
	if err != nil || o.to < 0 || o.verb == setSpeed && (o.speed < 1 || o.speed > maxSpeed) {
		return nil, game.Malformed
	}
	return o, nil
}

// DecodeOrder implements game.Rules.
func (Rules) DecodeOrder(stored []byte) (game.Order, error) {
	var o order
	c := codec.Reader(stored)
	o.visit(c)
	return o, c.Finish()
}

func instruction(given game.Order, err error) (game.Order, error) {
	inner, _ := given.(stage.Order)
	return order{stage: inner}, err
}

// AppendBinary implements game.Order.
func (o order) AppendBinary(data []byte) ([]byte, error) {
	c := codec.Writer(data)
	o.visit(c)
	return c.Bytes(), c.Err()
}

func (o *order) visit(c *codec.Codec) {
	codec.Between(c, &o.verb, instruct, leave)
	switch o.verb {
	case instruct:
		visitInstruction(c, &o.stage)
	case advance:
		codec.Between(c, &o.to, 0, math.MaxInt32)
		codec.Flags(c, &o.decision)
	case setSpeed:
		codec.Between(c, &o.speed, 1, maxSpeed)
	default:
	}
}

func visitInstruction(c *codec.Codec, o *stage.Order) {
	stored, err := o.AppendBinary(nil)
	codec.Data(c, &stored)
	if c.Reading() {
		var decoded game.Order
		decoded, err = stage.Rules{}.DecodeOrder(stored)
		*o, _ = decoded.(stage.Order)
	}
	if err != nil {
		c.Fail(err)
	}
}
