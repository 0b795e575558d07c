package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/fluid"
	"github.com/rejeu/rejeu/rts/internal/mapgen"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/vision"
)

// Map is the ground of a match before anything is built on it.
type Map struct {
	Size int
	// Ground is in rows: cell (x, y) is at y*Size + x.
	Ground []Ground
	// Starts begins with the start of each side; the free ones follow.
	Starts []Cell
}

// GenerateMap makes the map that a setup without a Scene is played on.
func GenerateMap(setup Setup) (*Map, error) {
	v, err := setup.compile()
	if err != nil {
		return nil, err
	}
	generated, err := setup.generate(v)
	if err != nil {
		return nil, err
	}
	return &Map{generated.Size, generated.Ground, generated.Starts}, nil
}

func (s *Setup) generate(v *values) (*mapgen.Map, error) {
	request := mapgen.Request{
		Seed: s.Seed, Size: s.Size, Tile: s.Tile, Variant: terrain.Biome(s.Variant), Starts: s.starts(), Values: v.maps,
	}
	if s.MapSeed != nil {
		request.Seed, request.Dealing = *s.MapSeed, &s.Seed
	}
	for _, party := range s.Sides {
		request.Sides = append(request.Sides, mapgen.Side{Biome: terrain.Biome(party.Race), Team: party.Team})
	}
	return mapgen.Generate(request)
}

// New starts a match.
func New(setup Setup) (*Match, error) {
	m, err := newEmpty(setup)
	if err != nil {
		return nil, err
	}
	if setup.Scene != nil {
		err = m.startInScene(setup.Scene)
	} else {
		err = m.startOnMap()
	}
	if err != nil {
		return nil, err
	}
	m.changes.reset()
	m.skipKnownGround()
	m.updateVision()
	m.drawCharts()
	m.sampleIfDue()
	return m, nil
}

// newEmpty makes a match with its sides and teams, but no ground yet.
func newEmpty(setup Setup) (*Match, error) {
	v, err := setup.compile()
	if err != nil {
		return nil, err
	}
	m, teams := &Match{setup: setup, values: v, decks: decks{}}, setup.teams()
	for t := range teams {
		m.teams = append(m.teams, team{index: uint8(t), named: []*entity{nil}})
	}
	for _, party := range setup.Sides {
		s := side{race: party.Race, team: uint8(slices.Index(teams, party.Team))}
		m.refund(&s, v.startStock)
		m.sides = append(m.sides, s)
	}
	m.armedByPhase, m.byTeam = make([]slots, v.acquisitionPeriod), make([]slots, len(teams))
	for i := range v.kinds {
		m.farthestLook = max(m.farthestLook, max(v.acquisition, v.kinds[i].acquisition, v.kinds[i].reach).Ceil())
	}
	return m, nil
}

// useGround gives a match its ground.
func (m *Match) useGround(ground []Ground) {
	v := m.values
	grid := terrain.NewGrid(m.setup.Size, ground, random.New(m.setup.Seed, "moat/compass").Below(terrain.Orientations))
	m.board = path.NewBoard(grid, v.stepCosts(), m.trueFooting(grid))
	m.flow = fluid.NewFlow(grid, v.obsidian(), m.setGround)
	for t := range m.teams {
		m.teams[t].knowledge = newKnowledge(m.setup.Size, ground)
		m.teams[t].sight = vision.NewSight(grid)
		m.teams[t].chart = chart{board: m.board, changes: &m.changes}
	}
	for i, g := range ground {
		m.groundHash += hashGround(terrain.Index(i), g)
		m.noteLava(terrain.Index(i), g)
	}
}

// startOnMap generates the map, and gives each side its town hall and workers.
func (m *Match) startOnMap() error {
	generated, err := m.setup.generate(m.values)
	if err != nil {
		return err
	}
	m.useGround(generated.Ground)
	m.landmarkAt = generated.Landmark
	half, radius := m.values.kinds[TownHall].footprint/2, m.values.startExplored
	for owner := range game.Side(len(m.sides)) {
		home := generated.Starts[owner]
		m.sides[owner].home = home
		hall := m.addBuilding(owner, TownHall, home.Sub(Cell{X: half, Y: half}))
		m.occupyPlot(hall)
		for range m.values.startWorkers {
			if exit := m.exitOf(hall); exit != terrain.Nowhere {
				m.add(owner, Worker, terrain.Centre(m.board.Cell(exit)))
			}
		}
		for cell, i := range m.board.Within(terrain.Square(home, 1).Grow(radius)) {
			if cell.SquaredTo(home) <= radius*radius {
				m.learn(m.teamOf(hall), i)
			}
		}
	}
	return nil
}
