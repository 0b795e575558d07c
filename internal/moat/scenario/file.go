package scenario

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// file is a scenario as it is written.
type file struct {
	// Version is that of the format and of the rules together, so a file that names it keeps its result.
	Version  int
	Ticks    *int
	Size     *int
	Tuning   string
	Seed     uint64
	Victory  bool
	Sides    []sideItem
	Terrain  []terrainItem
	Entities []entityItem
	Orders   []orderItem
}

type sideItem struct {
	Race  string
	Team  *int
	Stock struct{ Wood, Stone, Energy, Food *int }
}

type terrainItem struct {
	Rect             []int
	Altitude, Amount *int
	Dug, Raised      int
	Builder          int
	Bed, Source      bool
	Deposit, Fluid   string
}

type entityItem struct {
	Name, Kind, Bucket string
	Side               int
	At                 []int
	HP                 *float64
}

type orderItem struct {
	Tick, Side              int
	Do, Target, Kind, Fluid string
	Units                   []string
	To                      []int
	Cells                   [][]int
	Queue                   bool
}

func (f *file) scenario() (*Scenario, error) {
	s, err := f.header()
	if err != nil {
		return nil, err
	}
	pieces := map[string]int{}
	// Later lists rely on earlier ones, so the first fault ends the reading.
	err = each("sides", f.Sides, s.addSide)
	if err == nil {
		err = each("terrain", f.Terrain, s.addPatch)
	}
	if err == nil {
		err = each("entities", f.Entities, func(item entityItem) error { return s.addPiece(item, pieces) })
	}
	if err == nil {
		err = each("orders", f.Orders, func(item orderItem) error { return s.addOrder(item, pieces) })
	}
	slices.SortStableFunc(s.orders, func(a, b scripted) int { return cmp.Compare(a.tick, b.tick) })
	return s, err
}

func each[T any](key string, items []T, add func(T) error) error {
	for i, item := range items {
		if err := add(item); err != nil {
			return &fault{key, i, err}
		}
	}
	return nil
}

func (f *file) header() (*Scenario, error) {
	at := func(key, format string, args ...any) (*Scenario, error) {
		return nil, &fault{key, -1, fmt.Errorf(format, args...)}
	}
	size := valueOr(f.Size, rts.MinSize)
	tuning, err := rts.ShippedTuningAt(cmp.Or(f.Tuning, "standard"), cmp.Or(f.Version, rts.Version))
	switch {
	case f.Version < 0 || f.Version > rts.Version:
		return at("version", "this program reads scenarios of version %d, not %d", rts.Version, f.Version)
	case f.Ticks == nil:
		return at("ticks", "ticks is missing: say how many ticks to run")
	case *f.Ticks < 0 || *f.Ticks > MaxTicks:
		return at("ticks", "ticks %d is outside 0 to %d", *f.Ticks, MaxTicks)
	case size < rts.MinSize || size > rts.MaxSize:
		return at("size", "size %d is outside %d to %d", size, rts.MinSize, rts.MaxSize)
	case len(f.Sides) == 0 || len(f.Sides) > rts.MaxSides:
		return at("sides", "a scenario has 1 to %d sides, not %d", rts.MaxSides, len(f.Sides))
	case err != nil:
		return at("tuning", "%w", err)
	}
	return &Scenario{Ticks: game.Tick(*f.Ticks), Setup: rts.Setup{
		Rules: cmp.Or(f.Version, rts.Version), Seed: game.NumberedSeed(f.Seed), Size: size, Tuning: tuning, Scene: &rts.Scene{Victory: f.Victory},
	}}, nil
}

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

func (s *Scenario) addSide(item sideItem) error {
	party := rts.Party{Team: valueOr(item.Team, len(s.Setup.Sides))}
	if party.Team < 0 || party.Team >= rts.MaxSides {
		return fmt.Errorf("team %d is outside 0 to %d", party.Team, rts.MaxSides-1)
	}
	err := parse(&party.Race, item.Race)
	stock := func(given *int, resource string) int {
		return valueOr(given, s.Setup.Tuning["start."+resource].Whole())
	}
	s.Setup.Sides = append(s.Setup.Sides, party)
	s.Setup.Scene.Stocks = append(s.Setup.Scene.Stocks, rts.Stock{
		Wood: stock(item.Stock.Wood, "wood"), Stone: stock(item.Stock.Stone, "stone"),
		Energy: stock(item.Stock.Energy, "energy"), Food: stock(item.Stock.Food, "food"),
	})
	return err
}

func (s *Scenario) addPatch(item terrainItem) error {
	cover, known := map[string]rts.Cover{"": rts.Soil, "wood": rts.Forest, "stone": rts.Quarry, "obsidian": rts.Obsidian}[item.Deposit]
	switch {
	case len(item.Rect) != 4:
		return errors.New("rect must be [x0, y0, x1, y1]")
	case !known:
		return fmt.Errorf("unknown deposit %.40q (choose from wood, stone, obsidian)", item.Deposit)
	case valueOr(item.Amount, 1) < 1:
		return fmt.Errorf("amount %d is not positive", *item.Amount)
	}
	patch := rts.Patch{
		From: rts.Cell{X: item.Rect[0], Y: item.Rect[1]}, To: rts.Cell{X: item.Rect[2], Y: item.Rect[3]},
		Altitude: item.Altitude, Dug: item.Dug, Bed: item.Bed, Cover: cover, Amount: valueOr(item.Amount, 0), Source: item.Source,
		Raised: item.Raised, Builder: game.Side(item.Builder),
	}
	err := parse(&patch.Fluid, item.Fluid)
	s.Setup.Scene.Terrain = append(s.Setup.Scene.Terrain, patch)
	return err
}

func (s *Scenario) addPiece(item entityItem, pieces map[string]int) error {
	if _, taken := pieces[item.Name]; taken {
		return fmt.Errorf("the name %.40q is already taken", item.Name)
	}
	piece := rts.Piece{Side: game.Side(item.Side)}
	if item.HP != nil {
		if hp := *item.HP; math.IsNaN(hp) || hp < 0.001 || hp > math.MaxInt16 {
			return fmt.Errorf("hp %v is outside 0.001 to %d", hp, math.MaxInt16)
		}
		piece.HP = rts.Decimal(math.Round(*item.HP * 1000))
	}
	if item.Name != "" {
		pieces[item.Name] = len(s.Names)
	}
	err := cmp.Or(parse(&piece.Kind, item.Kind), parse(&piece.Bucket, item.Bucket), parseCell(&piece.At, "at", item.At))
	s.Names, s.Setup.Scene.Pieces = append(s.Names, item.Name), append(s.Setup.Scene.Pieces, piece)
	return err
}

// addOrder checks an order's spelling. Whether it makes sense is for the rules to say, by a refusal.
func (s *Scenario) addOrder(item orderItem, pieces map[string]int) error {
	switch {
	case item.Tick < 0 || item.Tick > MaxTicks:
		return fmt.Errorf("tick %d is outside 0 to %d", item.Tick, MaxTicks)
	case item.Side < 0 || item.Side >= len(s.Setup.Sides):
		return fmt.Errorf("there is no side %d", item.Side)
	case item.Do == "":
		return errors.New("do is missing")
	}
	o := scripted{tick: game.Tick(item.Tick), side: game.Side(item.Side), target: noTarget, units: make([]int, len(item.Units))}
	o.order.Queue, o.order.Cells = item.Queue, make([]rts.Cell, len(item.Cells))
	find := func(piece *int, name string) error {
		var known bool
		*piece, known = pieces[name]
		if !known {
			return fmt.Errorf("no entity is named %.40q", name)
		}
		return nil
	}
	err := cmp.Or(parse(&o.order.Do, item.Do), parse(&o.order.Kind, item.Kind), parse(&o.order.Fluid, item.Fluid))
	for i, name := range item.Units {
		err = cmp.Or(err, find(&o.units[i], name))
	}
	for i, pair := range item.Cells {
		err = cmp.Or(err, parseCell(&o.order.Cells[i], "each of cells", pair))
	}
	if item.Target != "" {
		err = cmp.Or(err, find(&o.target, item.Target))
	}
	if item.To != nil {
		o.order.To = new(rts.Cell)
		err = cmp.Or(err, parseCell(o.order.To, "to", item.To))
	}
	s.orders = append(s.orders, o)
	return cmp.Or(err, item.checkComplete(o.order.Do))
}

func (item orderItem) checkComplete(verb rts.Verb) error {
	for _, field := range []struct {
		name     string
		given    bool
		neededBy []rts.Verb
	}{
		{"units", len(item.Units) > 0 || verb == rts.Resign, []rts.Verb{verb}},
		{"to", item.To != nil, []rts.Verb{rts.Move, rts.AttackMove, rts.Harvest, rts.Build, rts.Rally, rts.Pour, rts.Bombard}},
		{"target", item.Target != "", []rts.Verb{rts.Attack, rts.Resume, rts.Repair}},
		{"kind", item.Kind != "", []rts.Verb{rts.Build, rts.Train, rts.Research}},
		{"cells", len(item.Cells) > 0, []rts.Verb{rts.Dig, rts.Fill, rts.Raise}},
	} {
		if !field.given && slices.Contains(field.neededBy, verb) {
			return fmt.Errorf("%v needs %s", verb, field.name)
		}
	}
	return nil
}

func parse(into encoding.TextUnmarshaler, text string) error { return into.UnmarshalText([]byte(text)) }

func parseCell(into *rts.Cell, what string, pair []int) error {
	if len(pair) != 2 {
		return fmt.Errorf("%s must be [x, y]", what)
	}
	*into = rts.Cell{X: pair[0], Y: pair[1]}
	return nil
}
