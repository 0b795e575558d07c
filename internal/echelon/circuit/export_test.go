package circuit

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// RedrawSecrets gives every rider other true ratings and another talent, within what a scout would say of him.
// The ranges stay as they were until the year turns. It reports how many ratings changed.
func (c *Circuit) RedrawSecrets(stream *random.Stream) (changed int) {
	for rider := range c.riderCount() {
		c.read(rider, false)
		r, scouted := &c.riders[rider], c.read(rider, true)
		r.talent = stream.Between(scouted.lowTalent, scouted.highTalent)
		for attribute, within := range scouted.Attributes {
			if drawn := uint8(stream.Between(within.Low, within.High)); drawn != r.Ratings[attribute] {
				r.Ratings[attribute] = drawn
				changed++
			}
		}
	}
	c.prices = nil
	return changed
}

// SetCash changes what a team started the season with.
func (c *Circuit) SetCash(team Team, cash pack.Cents) { c.teams[team].cash = cash }
