package rts

import (
	"errors"
	"fmt"
	"math"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	sceneAltitude = 10
	maxPatches    = 1 << 16
	// maxPatchLayers bounds the cells that all patches cover, in whole maps.
	maxPatchLayers = 256
	maxSceneHP     = math.MaxInt16 * thousand
)

// SceneError is a fault in one item of a Scene.
type SceneError struct {
	// List is "stocks", "terrain" or "pieces", and Index the place in it, from 0.
	List  string
	Index int
	Err   error
}

func (e *SceneError) Error() string { return fmt.Sprintf("scene %s[%d]: %v", e.List, e.Index, e.Err) }

func (e *SceneError) Unwrap() error { return e.Err }

// startInScene builds a hand-made start.
func (m *Match) startInScene(scene *Scene) error {
	ground, err := m.sceneGround(scene.Terrain)
	if err != nil {
		return err
	}
	m.useGround(ground)
	for t := range m.teams {
		for i := range terrain.Index(len(ground)) {
			m.teams[t].explore(i)
		}
	}
	m.shareSceneEarthworks()
	for i, stock := range scene.Stocks {
		if err := m.setStock(i, stock); err != nil {
			return &SceneError{"stocks", i, err}
		}
	}
	for i, piece := range scene.Pieces {
		if err := m.placePiece(piece); err != nil {
			return &SceneError{"pieces", i, err}
		}
	}
	for i, e := range m.entities {
		if e.isUnit() && m.board.Built[m.board.Under(e.pos)] {
			return &SceneError{"pieces", i, errors.New("the unit stands inside a building")}
		}
	}
	return nil
}

func (m *Match) sceneGround(patches []Patch) ([]Ground, error) {
	size := m.setup.Size
	grid := terrain.NewGrid(size, make([]Ground, size*size), 0)
	for i := range grid.Ground {
		grid.Ground[i] = Ground{Altitude: sceneAltitude, Original: sceneAltitude, Biome: terrain.Biome(m.setup.Variant)}
	}
	covered := 0
	for p, patch := range patches {
		if err := m.checkPatch(grid, patch); err != nil {
			return nil, &SceneError{"terrain", p, err}
		}
		for _, i := range grid.Within(terrain.Rect{Min: patch.From, Max: patch.To}) {
			if err := m.applyPatch(patch, &grid.Ground[i]); err != nil {
				return nil, &SceneError{"terrain", p, err}
			}
			covered++
		}
		if p >= maxPatches || covered > maxPatchLayers*len(grid.Ground) {
			return nil, &SceneError{"terrain", p, fmt.Errorf("over %d patches, or %d times the map", maxPatches, maxPatchLayers)}
		}
	}
	return grid.Ground, nil
}

func (m *Match) checkPatch(grid *terrain.Grid, p Patch) error {
	switch v := m.values; {
	case !grid.Holds(p.From) || !grid.Holds(p.To):
		return fmt.Errorf("the rectangle leaves the map, whose cells run from 0 to %d", grid.Size-1)
	case p.From.X > p.To.X || p.From.Y > p.To.Y:
		return errors.New("the rectangle ends before it starts")
	case p.Altitude != nil && (*p.Altitude < 0 || *p.Altitude > v.maps.MaxAltitude):
		return fmt.Errorf("altitude %d is outside 0 to %d", *p.Altitude, v.maps.MaxAltitude)
	case p.Dug < 0 || p.Dug > v.digDepth:
		return fmt.Errorf("dug %d is outside 0 to %d", p.Dug, v.digDepth)
	case p.Raised < 0 || p.Raised > v.raiseHeight:
		return fmt.Errorf("raised %d is outside 0 to %d", p.Raised, v.raiseHeight)
	case p.Raised > 0 && p.Dug > 0:
		return errors.New("a cell cannot be both dug and raised")
	case p.Builder < 0 || int(p.Builder) >= len(m.sides):
		return fmt.Errorf("there is no side %d", p.Builder)
	case p.Builder > 0 && p.Raised == 0:
		return errors.New("a builder needs raised ground")
	case p.Amount < 0 || p.Amount > math.MaxUint16:
		return fmt.Errorf("amount %d is outside 1 to %d", p.Amount, math.MaxUint16)
	case p.Amount > 0 && !p.Cover.IsDeposit():
		return errors.New("an amount needs a deposit")
	case p.Cover > Bedrock || p.Fluid > Lava:
		return errors.New("unknown cover or fluid")
	case p.Source && p.Fluid == Dry:
		return errors.New("a source needs a fluid")
	}
	return nil
}

func (m *Match) applyPatch(p Patch, g *Ground) error {
	if g.Raised() > 0 && (p.Altitude != nil || p.Dug > 0 || p.Raised > 0) {
		g.Altitude, g.Amount = g.Original, 0
	}
	if p.Altitude != nil {
		g.Altitude, g.Original = uint8(*p.Altitude), uint8(*p.Altitude)
	}
	if p.Dug > int(g.Original) {
		return fmt.Errorf("dug %d goes under altitude 0", p.Dug)
	} else if p.Dug > 0 {
		g.Altitude = g.Original - uint8(p.Dug)
	}
	if int(g.Original)+p.Raised > terrain.Highest {
		return fmt.Errorf("raised %d goes over altitude %d", p.Raised, terrain.Highest)
	}
	for g.Raised() < p.Raised {
		*g = g.Higher(int(p.Builder))
	}
	if p.Bed {
		g.Marks |= Bed
	}
	if p.Cover != Soil {
		usual := [...]int{Forest: m.values.maps.Wood, Quarry: m.values.maps.Stone, Obsidian: m.values.obsidianAmount, Bedrock: 0}
		g.Cover, g.Amount = p.Cover, uint16(p.Amount)
		if p.Amount == 0 {
			g.Amount = uint16(usual[p.Cover])
		}
	}
	if p.Fluid != Dry {
		g.Fluid, g.Marks = p.Fluid, g.Marks&^Source
		if p.Source {
			g.Marks |= Source
		}
	}
	if g.Fluid != Dry && g.Cover != Soil {
		return errors.New("a cell cannot hold both a deposit and a fluid")
	}
	if g.Raised() > 0 && g.Cover.IsDeposit() {
		return errors.New("a rampart cannot hold a deposit")
	}
	return nil
}

func (m *Match) setStock(owner int, stock Stock) error {
	if owner >= len(m.sides) {
		return fmt.Errorf("there is no side %d", owner)
	}
	for r, amount := range stock.amounts() {
		if amount < 0 || amount > m.values.stockCap.Floor() {
			return fmt.Errorf("%s %d is outside 0 to %d", resourceNames[r], amount, m.values.stockCap.Floor())
		}
		m.sides[owner].stock[r] = fixed.FromInt(amount)
	}
	return nil
}

func (m *Match) placePiece(p Piece) error {
	if err := m.checkPiece(p); err != nil {
		return err
	}
	var e *entity
	if p.Kind.IsUnit() {
		e = m.add(p.Side, p.Kind, terrain.Centre(p.At))
	} else {
		e = m.addBuilding(p.Side, p.Kind, p.At)
		m.occupyPlot(e)
	}
	e.bucket = p.Bucket
	if p.HP > 0 {
		e.hp, e.maxHP = p.HP.fixed(), max(e.maxHP, p.HP.fixed())
	}
	if s := &m.sides[p.Side]; s.entities == 1 {
		s.home = e.cell()
	}
	return nil
}

func (m *Match) checkPiece(p Piece) error {
	switch {
	case p.Side < 0 || p.Side >= game.Side(len(m.sides)):
		return fmt.Errorf("there is no side %d", p.Side)
	case !p.Kind.IsUnit() && !p.Kind.IsBuilding():
		return fmt.Errorf("kind %q is neither a unit nor a building", p.Kind)
	case p.Kind > m.values.edition.lastKind:
		return fmt.Errorf("kind %q is not in version %d of the rules", p.Kind, m.setup.Rules)
	case p.HP < 0 || p.HP > maxSceneHP:
		return fmt.Errorf("hp %v is outside 0 to %v", p.HP, Decimal(maxSceneHP))
	case p.Bucket != Dry && !p.Kind.Has(Works) || p.Bucket > Lava:
		return errors.New("only a worker has a bucket, of water or lava")
	case m.sides[p.Side].entities >= m.entityLimit():
		return fmt.Errorf("a side has at most %d entities here", m.entityLimit())
	}
	area := terrain.Square(p.At, max(m.values.kinds[p.Kind].footprint, 1))
	if !m.board.Holds(area.Min) || !m.board.Holds(area.Max) {
		return fmt.Errorf("it leaves the map, whose cells run from 0 to %d", m.board.Size-1)
	}
	for _, i := range m.board.Within(area) {
		if m.board.Built[i] {
			return errors.New("it overlaps a building")
		}
	}
	return nil
}
