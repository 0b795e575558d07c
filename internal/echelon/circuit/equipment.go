package circuit

import "github.com/rejeu/rejeu/draft/pack"

// deal is a kind of equipment sponsor: what it pays, in per cent of the team's budget, and what its
// bicycles add to form, everywhere and on the one terrain that they are made for.
type deal struct {
	paysPercent           int
	everywhere, onTerrain pack.Tenths
}

// A team's supplier is stored as one of these indexes.
const (
	plainDeal = iota
	generousDeal
	specialistDeal
	finestDeal
)

var deals = [...]deal{
	plainDeal:      {paysPercent: 2},
	generousDeal:   {paysPercent: 9, everywhere: -4},
	specialistDeal: {paysPercent: -1, onTerrain: 8},
	finestDeal:     {paysPercent: -6, everywhere: 4},
}

// Supplier is an equipment sponsor's proposal for the season.
type Supplier struct {
	Name string                         `json:"name"`
	Pays pack.Cents                     `json:"pays" doc:"Negative for one that the team pays."`
	Edge [pack.TerrainCount]pack.Tenths `json:"edge" doc:"What it adds to every rating on each terrain, in tenths."`
}

func (c *Circuit) suppliers(team Team) (suppliers []Supplier) {
	first := c.stream("suppliers", int(team)).Below(1 << 16)
	for i, deal := range deals {
		suppliers = append(suppliers, Supplier{c.brand(first + i), percent(c.teams[team].budget, deal.paysPercent), c.edge(team, i)})
	}
	return suppliers
}

func (c *Circuit) specialistTerrain(team Team) pack.Terrain {
	return pack.Terrain(c.stream("specialist", int(team)).Below(int(pack.TerrainCount)))
}

func (c *Circuit) edge(team Team, supplier int) (edge [pack.TerrainCount]pack.Tenths) {
	for terrain := range edge {
		edge[terrain] = deals[supplier].everywhere
	}
	if onTerrain := deals[supplier].onTerrain; onTerrain != 0 {
		edge[c.specialistTerrain(team)] += onTerrain
	}
	return edge
}

// advisedSupplier is plain in the first season, whose squads were drafted for all of their money.
func (c *Circuit) advisedSupplier(team Team) int {
	t := &c.teams[team]
	focus, focused := c.career.Teams[team].Focus.Terrain()
	switch {
	case c.earlier == 0:
		return plainDeal
	case t.warnings > 0:
		return generousDeal
	case t.cash > t.budget/4:
		return finestDeal
	case focused && focus == c.specialistTerrain(team):
		return specialistDeal
	default:
		return plainDeal
	}
}
