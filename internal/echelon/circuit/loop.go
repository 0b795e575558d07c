package circuit

// Phase is a part of the year.
type Phase string

// The phases, in order.
const (
	Objectives Phase = "objectives"
	Racing     Phase = "racing"
	Market     Phase = "market"
	Winter     Phase = "winter"
)

// Moment is where a career stands.
type Moment struct {
	Year  int   `json:"year"`
	Phase Phase `json:"phase" enum:"objectives,racing,market,winter"`
	Round int   `json:"round" doc:"Of the market: 0 for renewals, then the open rounds."`
}

// Now gives the present moment.
func (c *Circuit) Now() Moment {
	if c.season.Next() == 0 && !c.season.Begun() {
		return Moment{Year: c.year(), Phase: Objectives}
	}
	return Moment{Year: c.year(), Phase: c.phase, Round: c.round}
}

// Waiting reports whether the career moves on by Advance, as it does from the last race until the year turns.
func (c *Circuit) Waiting() bool { return c.season.Over() }

// Ready reports whether a team's manager has done with the present step.
func (c *Circuit) Ready(team Team) bool { return c.teams[team].ready }

// SetReady holds until the next Advance.
func (c *Circuit) SetReady(team Team, ready bool) error {
	if !c.Waiting() {
		return ErrWrongPhase
	}
	c.teams[team].ready = ready
	return nil
}

// Advance ends the present step. The staff does everything for a team that is not ready, and the parts left to it
// for one that is. When the year turns, Advance gives its yearbook, which the caller must store with the next save.
func (c *Circuit) Advance() (yearbook []byte, err error) {
	switch {
	case !c.Waiting():
		return nil, ErrWrongPhase
	case c.earlier == MaxSeasons-1:
		return nil, ErrLastSeason
	case c.phase == Racing:
		c.endRacing()
	case c.phase == Market:
		c.endRound()
	default:
		yearbook = c.endWinter()
	}
	for i := range c.teams {
		c.teams[i].ready = false
	}
	return yearbook, nil
}
