package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// lastYear is nil in the first season.
func (h *History) lastYear() *yearbook {
	if len(h.books) < 2 {
		return nil
	}
	return h.books[len(h.books)-2]
}

// Moves lists the riders who joined a team for the present season, from the dearest. Their Round is 0: it is not kept.
func (h *History) Moves() []Transfer {
	c, last, moves := h.circuit, h.lastYear(), []Transfer{}
	if last == nil {
		return moves
	}
	for rider := range c.riderCount() {
		contract := c.riders[rider].contract
		if before, _ := last.line(c.IDOf(rider)); contract.Team != state.NoTeam && contract.Team != before.team {
			moves = append(moves, Transfer{c.name(rider), before.team, contract.Team, contract.Salary, contract.Until, 0})
		}
	}
	slices.SortStableFunc(moves, func(a, b Transfer) int { return cmp.Compare(b.Salary, a.Salary) })
	return moves
}

// Retirements lists the riders who left the sport last winter, by the points of their careers. It leaves out those who never had a team.
func (h *History) Retirements() []Name {
	last, names, points := h.lastYear(), []Name{}, map[RiderID]int{}
	if last == nil {
		return names
	}
	for _, who := range last.left {
		for _, book := range h.books {
			if line, raced := book.line(who.id); raced {
				points[who.id] += line.points
			}
		}
		if _, raced := points[who.id]; raced {
			names = append(names, Name{who.id, who.name, who.country})
		}
	}
	slices.SortStableFunc(names, func(a, b Name) int { return cmp.Compare(points[b.ID], points[a.ID]) })
	return names
}
