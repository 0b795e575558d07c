package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// side is what one party owns, beside its entities.
type side struct {
	race Race
	// team is an index in Match.teams.
	team       uint8
	home       Cell
	stock      amounts
	researched [MaxKinds]bool
	resigned   bool
	outAt      game.Tick
	births     game.Tick
	// entities and population include the units in training, and the sites.
	entities, population int
	routing
	stats stats
}

// amounts is an amount of each resource.
type amounts [resourceCount]fixed.Num

func (p *amounts) whole() Stock {
	return Stock{p[wood].Floor(), p[stone].Floor(), p[energy].Floor(), p[food].Floor()}
}

func (s *side) affords(cost amounts) bool {
	for r, amount := range cost {
		if s.stock[r] < amount {
			return false
		}
	}
	return true
}

func (s *side) pay(cost amounts) {
	for r, amount := range cost {
		s.stock[r] -= amount
	}
}

func (m *Match) refund(s *side, cost amounts) {
	for r, amount := range cost {
		m.bank(s, resource(r), amount)
	}
}

func (m *Match) bank(s *side, r resource, amount fixed.Num) {
	s.stock[r] += min(amount, m.values.stockCap-s.stock[r])
}

// earn banks an income, with the race's bonus, and returns what that came to.
func (m *Match) earn(s *side, r resource, amount fixed.Num) fixed.Num {
	amount = m.values.races[s.race].bonus[r].of(amount)
	s.stats.gathered[r] += int64(amount)
	m.bank(s, r, amount)
	return amount
}

// count adds to what is held against the side's limits. A research counts for nothing.
func (m *Match) count(s *side, kind Kind, change int) {
	if !kind.IsResearch() {
		s.entities += change
	}
	s.population += change * m.values.kinds[kind].population
}

func (m *Match) entityLimit() int { return maxEntities / len(m.sides) }

func (m *Match) populationLimit() int {
	if m.values.populationCap == 0 {
		return m.entityLimit()
	}
	return min(m.values.populationCap, m.entityLimit())
}

// checkPurchase checks that a side may have one more of a kind, and can pay for it. A building may take it
// past its population limit, since a side has no way to dismiss a unit.
func (m *Match) checkPurchase(s *side, kind Kind) error {
	switch values := &m.values.kinds[kind]; {
	case !values.enabled:
		return errUnavailable
	case !kind.IsResearch() && s.entities >= m.entityLimit(), kind.IsUnit() && s.population+values.population > m.populationLimit():
		return errPopulationFull
	case !s.affords(values.cost):
		return errCannotAfford
	}
	return nil
}
