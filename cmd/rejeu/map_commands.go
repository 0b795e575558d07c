package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"os"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/mapimage"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/rts"
)

type mapCommand struct {
	output
	Size    int        `default:"288" help:"Side of the map, in cells."`
	Tile    int        `default:"12" help:"Tile of the world, from 0 to 24."`
	Variant rts.Race   `default:"humans" help:"Race that holds the tile: humans, elves, dwarves or demons."`
	Starts  int        `default:"4" help:"Number of starts: 4 or 8."`
	Seed    uint64     `default:"1" help:"Seed of the map."`
	Races   []rts.Race `placeholder:"RACE" help:"Race of each side (default: a side on every start, each race in turn)."`
	Teams   int        `placeholder:"N" help:"Split the sides, in order, into this many teams (default: each for itself)."`
	Tuning  string     `default:"standard" help:"standard, classic, or a tuning's TOML file."`
	PNG     string     `name:"png" placeholder:"FILE" help:"Draw the map in this file."`
}

// mapResult has grids by row, then column.
type mapResult struct {
	Size     int        `json:"size"`
	Starts   []mapStart `json:"starts"`
	Altitude [][]int    `json:"altitude"`
	Fluid    []string   `json:"fluid"`
	Wood     [][]int    `json:"wood"`
	Stone    [][]int    `json:"stone"`
}

type mapStart struct {
	X int `json:"x"`
	Y int `json:"y"`
	// Biome is named after the race that is at home in it.
	Biome rts.Race `json:"biome"`
}

func (c *mapCommand) Run() error {
	setup, err := c.setup()
	if err != nil {
		return err
	}
	generated, err := rts.GenerateMap(setup)
	if err != nil {
		return err
	}
	if c.PNG != "" {
		const wantedPixels = 1152
		var file bytes.Buffer
		picture := mapimage.Draw(generated.Size, generated.Ground, generated.Starts, wantedPixels/generated.Size)
		if err := png.Encode(&file, picture); err != nil {
			return err
		}
		if err := os.WriteFile(c.PNG, file.Bytes(), 0o644); err != nil {
			return err
		}
	}
	result := newMapResult(generated)
	return c.print(result, result.table)
}

func (c *mapCommand) setup() (setup rts.Setup, err error) {
	if c.Starts != 4 && c.Starts != 8 {
		return setup, fmt.Errorf("a map has 4 or 8 starts, not %d", c.Starts)
	}
	races := c.Races
	if len(races) == 0 {
		races = slices.Repeat([]rts.Race{rts.Humans, rts.Elves, rts.Dwarves, rts.Demons}, c.Starts/4)
	}
	if c.Teams != 0 && (c.Teams < 2 || c.Teams > len(races)) {
		return setup, fmt.Errorf("%d sides cannot make %d teams", len(races), c.Teams)
	}
	setup = rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(c.Seed), Size: c.Size, Tile: c.Tile, Variant: c.Variant, Starts: c.Starts}
	for side, race := range races {
		team := side
		if c.Teams > 0 {
			team = side * c.Teams / len(races)
		}
		setup.Sides = append(setup.Sides, rts.Party{Race: race, Team: team})
	}
	setup.Tuning, err = tuning.Load(c.Tuning)
	return setup, err
}

func newMapResult(m *rts.Map) mapResult {
	result := mapResult{Size: m.Size}
	for _, start := range m.Starts {
		result.Starts = append(result.Starts, mapStart{start.X, start.Y, rts.Race(m.Ground[start.Y*m.Size+start.X].Biome)})
	}
	for row := range slices.Chunk(m.Ground, m.Size) {
		altitude, wood, stone, fluid := make([]int, m.Size), make([]int, m.Size), make([]int, m.Size), make([]byte, m.Size)
		for x, ground := range row {
			altitude[x], fluid[x] = int(ground.Altitude), ".wl"[ground.Fluid]
			if ground.Cover == rts.Forest {
				wood[x] = int(ground.Amount)
			} else {
				stone[x] = int(ground.Amount)
			}
		}
		result.Altitude, result.Fluid = append(result.Altitude, altitude), append(result.Fluid, string(fluid))
		result.Wood, result.Stone = append(result.Wood, wood), append(result.Stone, stone)
	}
	return result
}

func (r mapResult) table(w io.Writer) {
	const homeland = 40
	fmt.Fprintf(w, "start\tx\ty\tbiome\taltitude\twood within %d\tstone within %[1]d\n", homeland)
	for i, start := range r.Starts {
		wood, stone := 0, 0
		for y := range r.Size {
			for x := range r.Size {
				if (x-start.X)*(x-start.X)+(y-start.Y)*(y-start.Y) <= homeland*homeland {
					wood, stone = wood+r.Wood[y][x], stone+r.Stone[y][x]
				}
			}
		}
		fmt.Fprintf(w, "%d\t%d\t%d\t%v\t%d\t%d\t%d\n", i, start.X, start.Y, start.Biome, r.Altitude[start.Y][start.X], wood, stone)
	}
}
