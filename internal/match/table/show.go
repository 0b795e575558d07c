package table

import (
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// Show gives the table as everyone sees it, some time after it was last advanced.
func (t *Table) Show(since time.Duration) protocol.Table {
	left := func(clock time.Duration, running bool) int64 {
		if running {
			clock -= since
		}
		return max(clock, 0).Milliseconds()
	}
	shown := protocol.Table{Status: t.Status(), Speed: t.Speed.Multiple(), Watching: t.Watching(), DelayMs: t.SpectatorDelay().Milliseconds()}
	if shown.Status == protocol.StatusCountdown {
		shown.ResumeInMs = left(t.Countdown, true)
	}
	if t.Suspended {
		shown.Referee = new(protocol.Referee)
	}
	if t.Turn != nil {
		shown.Turn = &protocol.Turn{Side: t.Turn.Side, Number: t.Turn.Number, LeftMs: left(t.Turn.Left, t.Running())}
	}
	for i := range t.Seats {
		seat := &t.Seats[i]
		var absence *protocol.Absence
		if t.Policy != Solo && !t.Over && t.missed(seat) {
			running := t.counting()
			absence = &protocol.Absence{
				Running: running, RemovalInMs: left(t.removalIn(seat), running), Votes: append([]int{}, seat.Votes...),
			}
			if t.Policy == PauseAndVote && !t.Suspended {
				absence.VoteInMs = new(left(t.Delays.Vote-seat.Away, running))
			}
		}
		shown.Seats = append(shown.Seats, protocol.Seat{
			Name: seat.Name, Account: seat.Account, Bot: seat.Bot, Host: seat.Host, Consents: seat.Consents, Watching: seat.allowed(),
			Side: seat.Side, Team: seat.Team, Commands: append([]game.Side{}, seat.Commands...),
			Presence: seat.Presence, Playing: t.Playing(seat), Absence: absence,
		})
	}
	return shown
}
