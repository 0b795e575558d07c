package table

import "github.com/rejeu/rejeu/internal/match/protocol"

// rule takes a referee's ruling. Hubs repeat one until it is journaled, so an old number is refused.
func (t *Table) rule(event Event) error {
	if event.Number <= t.Rulings {
		return protocol.BadRequest
	}
	t.change(func() {
		t.Rulings = event.Number
		if t.Suspended && event.Kind == RefereeResume {
			// Nobody knew when play would go on, so whoever stepped away has time to come back.
			t.Grace, t.Deserted = t.Delays.Grace, 0
		}
		t.Suspended = event.Kind != RefereeResume
		t.effects.CalledOff = event.Kind == RefereeEnd
	})
	return nil
}
