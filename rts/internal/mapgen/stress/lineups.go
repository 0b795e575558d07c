package main

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
	"github.com/rejeu/rejeu/rts/internal/mapgen"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const variants = 4

// lineup is a way of filling a map's starts.
type lineup struct {
	Name string
	// Teams is by side.
	Teams   []int
	Starts  int
	OneRace bool
}

// lineups are those that the command tries on each map.
var lineups = []lineup{
	{Name: "1v1", Teams: []int{0, 1}, Starts: 4},
	{Name: "three-way", Teams: []int{0, 1, 2}, Starts: 4},
	{Name: "2v2", Teams: []int{0, 1, 0, 1}, Starts: 4},
	{Name: "3v3", Teams: []int{0, 0, 0, 1, 1, 1}, Starts: 8},
	{Name: "eight of one race", Teams: []int{0, 1, 0, 1, 0, 1, 0, 1}, Starts: 8, OneRace: true},
}

// requests gives a request for every tile in every variant, each with its own seed and races.
func (l lineup) requests(size int, firstSeed uint64, values mapgen.Values) (requests []mapgen.Request) {
	for i := range rts.Tiles * variants {
		request := mapgen.Request{
			Seed: game.NumberedSeed(firstSeed + uint64(i)), Size: size, Tile: i % rts.Tiles, Variant: terrain.Biome(i / rts.Tiles),
			Starts: l.Starts, Values: values,
		}
		for side, team := range l.Teams {
			race := i
			if !l.OneRace {
				race += side * (i / variants)
			}
			request.Sides = append(request.Sides, mapgen.Side{Biome: terrain.Biome(race % variants), Team: team})
		}
		requests = append(requests, request)
	}
	return requests
}
