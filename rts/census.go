package rts

import "github.com/rejeu/rejeu/game"

// Census is the exact state of a match, with no fog, for tests and tools.
type Census struct {
	// Ground is in rows. Stocks is by side: wood, stone, energy and food.
	Ground   []Ground
	Stocks   [][4]Decimal
	Entities []Member
}

// Member is an entity in a census.
type Member struct {
	// ID is its rank of birth, from 1: the pieces of a Scene come first, in their order.
	ID   Handle
	Side game.Side
	Kind Kind
	// X and Y are its centre, in cells.
	X, Y, HP Decimal
	// Handles and Seen are by side. A handle is 0 for a side that has never seen it.
	Handles []Handle
	Seen    []bool
}

// Census takes a census.
func (m *Match) Census() Census {
	census := Census{Ground: append([]Ground(nil), m.board.Ground...)}
	for i := range m.sides {
		stock := &m.sides[i].stock
		census.Stocks = append(census.Stocks, [4]Decimal{
			decimal(stock[wood]), decimal(stock[stone]), decimal(stock[energy]), decimal(stock[food]),
		})
	}
	for _, e := range m.entities {
		member := Member{ID: e.id, Side: e.side, Kind: e.kind, X: decimal(e.pos.X), Y: decimal(e.pos.Y), HP: decimal(e.hp)}
		for i := range m.sides {
			t := &m.teams[m.sides[i].team]
			member.Handles, member.Seen = append(member.Handles, e.handles[t.index]), append(member.Seen, t.sees(e))
		}
		census.Entities = append(census.Entities, member)
	}
	return census
}
