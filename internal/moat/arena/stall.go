package arena

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// stallTime is how long a side may have means and make no progress.
	stallTime = 3 * minute
	// meansBanked is a stock that buys a building and a few units.
	meansBanked = 300
)

// stallWatch notices a side that has stopped playing. Gathering is not progress: a bot that is
// stuck on one site goes on gathering for ever.
type stallWatch struct {
	progress int
	since    game.Tick
}

// observe takes the next report, and tells whether the side is stalled and since when.
func (w *stallWatch) observe(report *rts.Report, side game.Side) (since game.Tick, stalled bool) {
	own := &report.Sides[side]
	progress := own.Damage + own.Dug + own.Filled + own.Raised + own.Explored
	for _, count := range own.Made {
		progress += count
	}
	// Guarding an ally's Monument is as good as guarding one's own.
	guarding := false
	for _, other := range report.Sides {
		if other.Team == own.Team {
			progress += other.Made[rts.Monument]
			guarding = guarding || other.Made[rts.Monument] > other.Lost[rts.Monument]
		}
	}
	now := own.Samples[len(own.Samples)-1]
	hasMeans := own.OutAt == 0 && (now.Soldiers > 0 || now.Workers > 0 && now.Banked >= meansBanked)
	if progress != w.progress || !hasMeans || guarding {
		w.progress, w.since = progress, report.Ticks
	}
	return w.since, report.Ticks-w.since >= stallTime
}
