package state

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// maxAward is far above the bonus or the points of one day, and their sums over a race stay within every other bound.
const maxAward = 5_000

// reasons are stored by their index, so the list only grows.
var reasons = []stage.Reason{stage.ByCrash, stage.ByIllness, stage.ByExhaustion, stage.ByTimeCut}

// ridden visits what version 3 adds to a stage. The one before is nil for the first.
func (v *visitor) ridden(s *Stage, before *Stage) {
	kept := s.Ride != nil
	codec.Flags(v.Codec, &s.Split, &kept)
	codec.Between(v.Codec, &s.Metres, 0, stage.MaxMetres)
	codec.Between(v.Codec, &s.Seconds, 0, MaxStageSeconds)
	codec.Slice(v.Codec, &s.Awards, len(v.field), func(award *Award) {
		v.starter(&award.Rider)
		for _, value := range []*int{&award.BonusSeconds, &award.SprintPoints, &award.ClimbPoints} {
			codec.Between(v.Codec, value, 0, maxAward)
		}
	})
	codec.Slice(v.Codec, &s.Outs, len(v.field), func(out *Out) {
		v.starter(&out.Rider)
		reason := slices.Index(reasons, out.Why)
		codec.Between(v.Codec, &reason, 0, len(reasons)-1)
		if v.Reading() {
			out.Why = reasons[reason]
		}
	})
	if !kept || v.Err() != nil {
		return
	}
	if v.Reading() {
		s.Ride = &Ride{Starts: make([]Start, len(v.field)), Tactics: make([]stage.Plan, len(v.teams))}
	}
	yesterday := make([]Start, len(v.field))
	if before != nil && before.Ride != nil {
		copy(yesterday, before.Ride.Starts)
	}
	v.ride(s.Ride, yesterday)
}

// ride visits form and fatigue as changes since the day before, which are small.
func (v *visitor) ride(r *Ride, yesterday []Start) {
	codec.Between(v.Codec, &r.Rules, 1, math.MaxInt32)
	for i := range r.Starts {
		codec.DeltaBetween(v.Codec, &r.Starts[i].Form, &yesterday[i].Form, -stage.MaxForm, stage.MaxForm)
	}
	for i := range r.Starts {
		codec.DeltaBetween(v.Codec, &r.Starts[i].Fatigue, &yesterday[i].Fatigue, 0, stage.MaxFatigue)
	}
	for i := range r.Starts {
		codec.Between(v.Codec, &r.Starts[i].Role, 0, stage.RoleCount-1)
	}
	for i := range r.Tactics {
		codec.Between(v.Codec, &r.Tactics[i], 0, stage.PlanCount-1)
	}
	var last game.Tick
	codec.Slice(v.Codec, &r.Orders, v.orderRoom, func(order *Order) {
		codec.DeltaBetween(v.Codec, &order.Tick, &last, last, math.MaxInt16)
		codec.Between(v.Codec, &order.Side, 0, game.Side(len(r.Tactics)-1))
		codec.Between(v.Codec, &order.Task, 0, stage.TaskCount-1)
		codec.Slice(v.Codec, &order.Riders, max(v.orderRoom-1, 0), func(rider *stage.Rider) { codec.Between(v.Codec, rider, 0, pack.MaxRiders) })
		v.orderRoom = max(v.orderRoom-1-len(order.Riders), 0)
	})
}

// checkField requires each stage to account for exactly the riders who were still in the race.
func (v *visitor) checkField(stages []Stage) {
	seenOn, left := make([]int, len(v.field)), len(v.field)
	for day, s := range stages {
		see := func(rider Rider, until int) {
			v.require(seenOn[v.rank[rider]] == day, "a stage names a rider twice, or after he has left")
			seenOn[v.rank[rider]] = until
		}
		for _, place := range s.Places {
			see(place.Rider, day+1)
			v.require(place.Seconds <= MaxStageSeconds, "a stage has too long a gap")
		}
		for _, out := range s.Outs {
			see(out.Rider, -1)
		}
		left -= len(s.Outs)
		v.require(len(s.Places) == left && len(s.Awards) <= left, "a stage leaves out a rider")
		awarded := make([]bool, len(v.field))
		for _, award := range s.Awards {
			v.require(!awarded[v.rank[award.Rider]], "a stage awards a rider twice")
			awarded[v.rank[award.Rider]] = true
		}
	}
}
