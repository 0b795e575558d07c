package rts

import "github.com/rejeu/rejeu/game"

// Limits of a setup.
const (
	MinSize     = 32
	MaxSize     = 512
	DefaultSize = 288
	MaxSides    = 8
	// Tiles is the number of tiles in the world.
	Tiles = 25
	// maxEntities is the engine's limit on units and buildings, shared equally between the sides.
	maxEntities = 16384
)

// Setup is all that a match starts from. Its JSON is what Rules.New takes.
type Setup struct {
	// Rules is the edition that the match is played by: the Version that it was created under.
	Rules   int       `json:"rules"`
	Seed    game.Seed `json:"seed"`
	Size    int       `json:"size"`
	Tile    int       `json:"tile"`
	Variant Race      `json:"variant"`
	// MapSeed, if set, draws the land in place of Seed. Seed still deals the starts, so the map can be known to all.
	MapSeed *game.Seed `json:"mapSeed,omitempty"`
	// Starts is 4 or 8. With 0, it is the smaller that seats every side.
	Starts int     `json:"starts,omitempty"`
	Sides  []Party `json:"sides"`
	Tuning Tuning  `json:"tuning"`
	// Landmark names the builder of the Monument that an earlier match left on this tile.
	Landmark *Landmark `json:"landmark,omitempty"`
	// Scene replaces the generated map and the starting pieces by hand-made ones.
	Scene *Scene `json:"scene,omitempty"`
}

// Party is a side as it enters a match. Sides with the same Team, from 0 to MaxSides-1, are allies.
type Party struct {
	Race Race `json:"race"`
	Team int  `json:"team"`
}

// Landmark is an inert Monument.
type Landmark struct {
	Builder string `json:"builder"`
	Race    Race   `json:"race"`
}

// Scene is a hand-made start, on level and explored soil.
type Scene struct {
	// Victory turns on the ways of ending. Without it, only resigning puts a side out.
	Victory bool `json:"victory,omitempty"`
	// Stocks is by side. Sides past its end have the tuning's.
	Stocks  []Stock `json:"stocks,omitempty"`
	Terrain []Patch `json:"terrain,omitempty"`
	Pieces  []Piece `json:"pieces,omitempty"`
}

// Patch changes a rectangle of a scene, from From to To included. Patches apply in order.
type Patch struct {
	From Cell `json:"from"`
	To   Cell `json:"to"`
	// Altitude makes natural ground at that level; Dug then lowers it, or Raised makes it a rampart of Builder.
	Altitude *int      `json:"altitude,omitempty"`
	Dug      int       `json:"dug,omitempty"`
	Raised   int       `json:"raised,omitempty"`
	Builder  game.Side `json:"builder,omitempty"`
	Bed      bool      `json:"bed,omitempty"`
	Cover    Cover     `json:"cover,omitempty"`
	// Amount is a deposit's reserve; 0 is the tuning's.
	Amount int   `json:"amount,omitempty"`
	Fluid  Fluid `json:"fluid,omitempty"`
	Source bool  `json:"source,omitempty"`
}

// Piece is a unit at the centre of a cell, or a finished building by its lowest corner.
type Piece struct {
	Side game.Side `json:"side"`
	Kind Kind      `json:"kind"`
	At   Cell      `json:"at"`
	// HP may exceed the usual; 0 is the usual.
	HP     Decimal `json:"hp,omitempty"`
	Bucket Fluid   `json:"bucket,omitempty"`
}

// Stock is an amount of each resource, in whole units.
type Stock struct {
	Wood   int `json:"wood"`
	Stone  int `json:"stone"`
	Energy int `json:"energy"`
	Food   int `json:"food"`
}

func (s Stock) amounts() [resourceCount]int { return [...]int{s.Wood, s.Stone, s.Energy, s.Food} }

// Covers reports whether the stock can pay a cost.
func (s Stock) Covers(cost Stock) bool {
	return s.Wood >= cost.Wood && s.Stone >= cost.Stone && s.Energy >= cost.Energy && s.Food >= cost.Food
}
