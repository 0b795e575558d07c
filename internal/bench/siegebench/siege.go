package siegebench

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// Both sides give orders once a second, and the attacker has four minutes.
	lookPeriod, siegeLimit = 10, 2400
	// sapperShare is the part of its worth that an attacker of earthworks spends on workers.
	sapperShare, leastSappers = 0.1, 3
)

// share is the part of an army's worth that is of one kind.
type share struct {
	kind rts.Kind
	part float64
}

var (
	mixed    = []share{{rts.Melee, 0.5}, {rts.Ranged, 0.5}}
	archers  = []share{{rts.Ranged, 1}}
	combined = []share{{rts.Melee, 0.35}, {rts.Ranged, 0.25}, {rts.Catapult, 0.4}}
	shooters = []share{{rts.Ranged, 0.5}, {rts.Catapult, 0.5}}
)

// attack is an army, and where its workers open a way: at the nearest part of the line, or the farthest.
type attack struct {
	name  string
	army  []share
	round bool
}

var attacks = []attack{
	{"breach", mixed, false},
	{"go round", mixed, true},
	{"archers", archers, false},
	{"catapults", combined, false},
}

func price(tuning rts.Tuning, kind rts.Kind) int {
	cost := tuning.Cost(kind)
	return max(cost.Wood+cost.Stone+cost.Energy+cost.Food, 1)
}

// buy spends a sum by shares. What one kind leaves over goes to the next.
func buy(tuning rts.Tuning, army []share, worth int) (kinds []rts.Kind) {
	purse := 0.0
	for _, s := range slices.Backward(army) {
		purse += s.part * float64(worth)
		count := min(int(purse/float64(price(tuning, s.kind))), maxOfAKind)
		purse -= float64(count * price(tuning, s.kind))
		kinds = append(slices.Repeat([]rts.Kind{s.kind}, count), kinds...)
	}
	return kinds
}

// maxOfAKind keeps an army on the field, whatever its units cost.
const maxOfAKind = 250

// siege is one fight for a site.
type siege struct {
	layout
	tuning rts.Tuning
	land   []rts.Patch
	// fortified is false for the same site with no work done.
	fortified bool
	attack    attack
	// garrison is the defenders' worth.
	garrison  int
	defenders []share

	match   *rts.Match
	picture rts.Picture
	// breach is the cells of the line that the attacker works on, and foot where its soldiers wait for them.
	breach []rts.Cell
	foot   rts.Cell
	// flood is the cells that the dam would flood, until it is broken.
	flood map[rts.Cell]bool
	// members gives the sides' own handles.
	members []rts.Member
}

func (s *siege) pieces(worth int) []rts.Piece {
	pieces, posts := []rts.Piece{s.hall()}, s.posts()
	defenders := buy(s.tuning, s.defenders, s.garrison)
	for n, kind := range defenders[:min(len(defenders), len(posts))] {
		pieces = append(pieces, rts.Piece{Side: s.defender, Kind: kind, At: posts[n]})
	}
	var sappers []rts.Kind
	if s.fortified && s.site == plateau {
		pieces = append(pieces, rts.Piece{Side: s.defender, Kind: rts.Worker, At: s.cell(ringRadius-1, 5)})
	} else if s.fortified {
		count := min(max(int(sapperShare*float64(worth))/price(s.tuning, rts.Worker), leastSappers), maxOfAKind)
		sappers, worth = slices.Repeat([]rts.Kind{rts.Worker}, count), max(worth-count*price(s.tuning, rts.Worker), 0)
	}
	attackers, columns := append(buy(s.tuning, s.attack.army, worth), sappers...), 8
	for len(attackers) > columns*columns {
		columns++
	}
	for n, kind := range attackers {
		pieces = append(pieces, rts.Piece{Side: s.attacker(), Kind: kind, At: s.cell(s.ahead+n/columns, s.aside+n%columns-columns/2)})
	}
	return pieces
}

// falls plays the siege, and reports whether an attacker of that worth razes the town hall.
func (s siege) falls(ctx context.Context, worth int) (fallen bool, err error) {
	if s.match, err = s.start(s.tuning, s.land, s.pieces(worth)); err != nil {
		return false, err
	}
	watcher := s.match.Watch(game.Everyone)
	for s.match.Tick() < siegeLimit && ctx.Err() == nil {
		view, _ := watcher.Next().(*rts.View)
		s.picture.Update(view)
		if s.picture.Entity(hallID) == nil {
			return true, nil
		}
		if len(s.units(s.attacker(), isSoldier)) == 0 {
			return false, nil
		}
		if s.match.Tick() == 0 && s.fortified {
			err = s.prepare()
		}
		if err != nil {
			return false, err
		}
		s.members = nil
		s.commandAttackers()
		s.commandDefenders()
		step(s.match, lookPeriod)
	}
	return false, ctx.Err()
}

const hallID rts.Handle = 1

func isSoldier(e *rts.Entity) bool { return !isWorker(e) }

func isWorker(e *rts.Entity) bool { return e.Kind.Has(rts.Works) }

func (s *siege) units(side game.Side, wanted ...func(*rts.Entity) bool) (units []*rts.Entity) {
	for i := range s.picture.Entities {
		e := &s.picture.Entities[i]
		if e.Side == side && e.Kind.IsUnit() && !slices.ContainsFunc(wanted, func(is func(*rts.Entity) bool) bool { return !is(e) }) {
			units = append(units, e)
		}
	}
	return units
}

func (s *siege) handle(of *rts.Entity, side game.Side) rts.Handle {
	if s.members == nil {
		s.members = s.match.Census().Entities
	}
	return s.members[slices.IndexFunc(s.members, func(m rts.Member) bool { return m.ID == of.ID })].Handles[side]
}

// give ignores a refusal: the order is given again at the next look.
func (s *siege) give(order rts.Order, units ...*rts.Entity) {
	for _, e := range units {
		order.Units = append(order.Units, s.handle(e, e.Side))
	}
	if len(units) > 0 {
		_ = s.match.Apply(units[0].Side, order)
	}
}
