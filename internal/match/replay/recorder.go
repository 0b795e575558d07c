package replay

import (
	"fmt"

	"github.com/rejeu/rejeu/game"
)

// Recorder is a match that keeps its own log. Use it wherever the match would be used.
type Recorder struct {
	game.Match
	Log Log

	name  string
	setup []byte
}

// NewRecorder starts a match and records it.
func NewRecorder(rules game.Rules, setup []byte) (*Recorder, error) {
	match, err := rules.New(setup)
	if err != nil {
		return nil, err
	}
	return ResumeRecorder(rules, setup, match, Log{}), nil
}

// ResumeRecorder goes on recording a match whose past is log.
func ResumeRecorder(rules game.Rules, setup []byte, match game.Match, log Log) *Recorder {
	return &Recorder{Match: match, Log: log, name: rules.Name(), setup: setup}
}

// Apply carries out an order, and records it unless it is refused.
func (r *Recorder) Apply(side game.Side, order game.Order) error {
	data, err := order.AppendBinary(nil)
	if err != nil {
		return fmt.Errorf("recording an order: %w", err)
	}
	tick := r.Tick()
	if err := r.Match.Apply(side, order); err != nil {
		return err
	}
	r.Log.Orders = append(r.Log.Orders, Order{Tick: tick, Side: side, Data: data})
	return nil
}

// Step advances one tick, and records the hash when one is due.
func (r *Recorder) Step() {
	r.Match.Step()
	if int(r.Tick()/game.HashPeriod) > len(r.Log.Hashes) {
		r.Log.Hashes = append(r.Log.Hashes, r.Hash())
	}
}

// Replay gives the match so far. The caller may add participants and labels.
func (r *Recorder) Replay() *Replay {
	return &Replay{
		Header: Header{Game: r.name, Ticks: r.Tick(), Hash: r.Hash(), Outcome: r.Outcome()},
		Setup:  r.setup,
		Log:    r.Log,
	}
}
