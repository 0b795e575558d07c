// Package results keeps what each finished match of Moat says of its players: their verdicts,
// honours and praise. It shows them by match, and by player as a profile.
package results

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// ErrNewer refuses what a later version of the server stored.
var ErrNewer = fault.Unavailable("honoursNewer", "these honours are of version {version}, and this server reads up to {known}")

// Service stores and reads results.
type Service struct {
	DB  *store.DB
	Hub *hub.Hub
	// StyleAfter is honours.Judge's After.
	StyleAfter time.Duration
}

// Verdict is how a match ended for one seat.
type Verdict string

// The verdicts.
const (
	Victory Verdict = "victory"
	Defeat  Verdict = "defeat"
	Draw    Verdict = "draw"
)

// Honours are a seat's style, if it has one, and its awards.
type Honours struct {
	Style  *honours.Style   `json:"style,omitempty"`
	Awards []honours.Honour `json:"awards"`
}

func (h Honours) names() []string {
	var names []string
	if h.Style != nil {
		names = append(names, h.Style.Name)
	}
	for _, award := range h.Awards {
		names = append(names, award.Name)
	}
	return names
}

// Performance is what settlement stores for a seat.
type Performance struct {
	Race    string  `json:"race"`
	Verdict Verdict `json:"verdict" enum:"victory,defeat,draw"`
	Honours
}

// storedPerformance takes performanceColumns.
type storedPerformance struct {
	Version int
	Race    string
	Verdict Verdict
	Honours string
}

const performanceColumns = `r.version, r.race, r.verdict, r.honours`

func (s storedPerformance) read() (Performance, error) {
	if s.Version > honours.Version {
		return Performance{}, ErrNewer.With("version", s.Version, "known", honours.Version)
	}
	performance := Performance{Race: s.Race, Verdict: s.Verdict}
	err := json.Unmarshal([]byte(s.Honours), &performance.Honours)
	return performance, err
}

// isPractice tells the matches that earn nothing and stay off profiles: a lesson is staged, and a
// takeover is partly someone else's play.
func isPractice(match hub.Match) bool {
	return slices.Contains([]string{"tutorial", "takeover"}, match.Labels["mode"])
}

func verdictOf(result hub.Result, seat hub.Seat) Verdict {
	switch {
	case result.Won(seat):
		return Victory
	case result.Draw() && !seat.Left:
		return Draw
	}
	return Defeat
}

// Settle is a hook of the hub's settlement. What it stores stays as it is when the formulas change.
func (s *Service) Settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	report, isMoat := result.Report.(*rts.Report)
	if !isMoat || isPractice(result.Match) {
		return nil
	}
	var setup rts.Setup
	if err := json.Unmarshal(result.Setup, &setup); err != nil {
		return fmt.Errorf("setup: %w", err)
	}
	judge := honours.Judge{Tuning: setup.Tuning, Size: setup.Size, After: s.StyleAfter}
	for number, seat := range result.Seats {
		earned := Honours{judge.StyleOf(report, seat.Side), honours.AwardsOf(report, seat.Side, result.Won(seat))}
		if err := tx.Exec(ctx, `INSERT INTO seat_results (match_id, seat, version, race, verdict, honours) VALUES ($1, $2, $3, $4, $5, $6)`,
			result.ID, number, honours.Version, report.Sides[seat.Side].Race.String(), verdictOf(result, seat), store.JSON[Honours]{Value: earned}); err != nil {
			return err
		}
		for _, name := range earned.names() {
			if err := tx.Exec(ctx, `INSERT INTO seat_honours (match_id, seat, name) VALUES ($1, $2, $3)`, result.ID, number, name); err != nil {
				return err
			}
		}
	}
	return nil
}
