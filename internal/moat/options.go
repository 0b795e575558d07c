// Package moat starts matches of Moat: it turns who plays what into a setup, and has the hub host it.
package moat

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/base/seeds"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/mapcode"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// What players choose from.
var (
	Races = []string{rts.Humans.String(), rts.Elves.String(), rts.Dwarves.String(), rts.Demons.String()}
	Sizes = []int{48, 96, 144, 192, rts.DefaultSize}
	Bots  = append(slices.DeleteFunc(bot.Names(), func(name string) bool { return name == bot.Idle }), bot.Idle) // the idle one last
)

// Refusals of a plan.
var (
	ErrTileTeams = fault.Invalid("tileNeedsFreeForAll", "a world tile is fought for in a free-for-all")
	ErrSecretMap = fault.Invalid("tileMapIsSecret", "the map of a match for a tile cannot be chosen")
	ErrTwoMaps   = fault.Invalid("twoMaps", "a map is chosen by its seed or by its code, not by both")
	ErrRace      = fault.Invalid("unknownRace", "unknown race: choose from {choices}")
	ErrBot       = fault.Invalid("unknownBot", "unknown bot: choose from {choices}")
	ErrSize      = fault.Invalid("mapSize", "a map is {min} to {max} cells wide").With("min", rts.MinSize, "max", rts.MaxSize)
	ErrSetup     = fault.Invalid("moatSetup", "this match cannot be set up: {reason}")
)

// Options are what a host chooses for a match of Moat.
type Options struct {
	launch.Layout
	Size   int    `json:"size,omitempty" doc:"The map's side in cells; absent for 288."`
	Tuning int    `json:"tuning,omitempty" doc:"The number of a tuning; absent for the one active at the start."`
	Tile   *int   `json:"tile,omitempty" minimum:"0" maximum:"24" doc:"The world tile at stake in a free-for-all."`
	Map    string `json:"map,omitempty" maxLength:"40" doc:"A map's code, which also sets the size; absent for a map that is drawn and kept secret."`

	// Only a solo match has these, and no request can set them.
	chosen *Map
	speed  float64
}

// Staked implements launch.Options.
func (o *Options) Staked() bool { return o.Tile != nil }

// Check implements launch.Options.
func (o *Options) Check(ctx context.Context, q store.Querier) error {
	if o.Staked() && o.Teams != 0 {
		return ErrTileTeams
	}
	if _, err := o.setup(ctx, q, nil); err != nil || o.Map == "" {
		return err
	}
	code, err := mapcode.Parse(o.Map)
	o.Map, o.Size = code.String(), code.Size
	return err
}

// WithDrawnMap implements launch.MapDrawer.
func (o *Options) WithDrawnMap() launch.Options {
	drawn := *o
	if o.Map == "" {
		drawn.Map = mapcode.Draw(cmp.Or(o.Size, rts.DefaultSize), random.New(seeds.Draw("maps"), "shared")).String()
	}
	return &drawn
}

// applyCode puts a setup on the map that was chosen by its code, if any. Sides that stayed empty
// count, since the preview was drawn for them too.
func (o *Options) applyCode(setup *rts.Setup, sides int) error {
	if o.Map == "" {
		return nil
	}
	if o.Staked() {
		return ErrSecretMap
	}
	code, err := mapcode.Parse(o.Map)
	code.Apply(setup)
	setup.Starts = mapcode.Starts(max(o.Sides, sides))
	return err
}

// setup draws what was not chosen: the map, its tile and variant, and the races.
func (o *Options) setup(ctx context.Context, q store.Querier, sides []launch.Side) (rts.Setup, error) {
	setup := rts.Setup{Rules: rts.Version, Size: cmp.Or(o.Size, rts.DefaultSize), Seed: seeds.Draw(Game)}
	chosen := cmp.Or(o.chosen, new(Map))
	if o.chosen != nil {
		setup.Seed = game.NumberedSeed(chosen.Seed)
	}
	dice := random.New(setup.Seed, "launch")
	setup.Tile = *cmp.Or(chosen.Tile, new(dice.Below(rts.Tiles)))
	var err error
	if setup.Variant, err = drawRace(chosen.Variant, dice); err != nil {
		return setup, err
	}
	if err := o.applyCode(&setup, len(sides)); err != nil {
		return setup, err
	}
	if setup.Size < rts.MinSize || setup.Size > rts.MaxSize {
		return setup, ErrSize
	}
	if o.Staked() {
		setup.Tile = *o.Tile
	}
	if err := world.CheckTile(setup.Tile); err != nil {
		return setup, err
	}
	for _, side := range sides {
		race, err := drawRace(side.Race, dice)
		if err := cmp.Or(err, checkBot(side.Bot)); err != nil {
			return setup, err
		}
		setup.Sides = append(setup.Sides, rts.Party{Race: race, Team: side.Team})
	}
	found, err := tuning.Find(ctx, q, o.Tuning)
	setup.Tuning = found.Values
	return setup, err
}

func checkBot(name string) error {
	if name != "" && !slices.Contains(Bots, name) {
		return ErrBot.With("choices", strings.Join(Bots, ", "))
	}
	return nil
}

func drawRace(name string, dice *random.Stream) (race rts.Race, err error) {
	if name == "" || name == launch.RandomRace {
		return randomRace(dice), nil
	}
	if race.UnmarshalText([]byte(name)) != nil {
		return 0, ErrRace.With("choices", strings.Join(Races, ", ")+", "+launch.RandomRace)
	}
	return race, nil
}

func randomRace(dice *random.Stream) rts.Race { return rts.Race(dice.Below(len(Races))) }
