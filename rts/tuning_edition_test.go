package rts

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

// A tuning file takes the rows that it leaves out from the standard tuning of the day.
func TestAChangeThatWasValidOnTheFirstStandardStillIs(t *testing.T) {
	first := readRecording(t, "testdata/edition1/chaos-0.json.gz").Setup.Tuning
	for _, row := range Rows() {
		if _, old := first[row.Key]; !old || !strings.Contains(row.Key, "range") && !strings.Contains(row.Key, "sight") && row.Key != "combat.leash" {
			continue
		}
		before, now := must.Get(ShippedTuningAt("standard", 1)), must.Get(ShippedTuning("standard"))
		for value := row.Min; value <= min(row.Max, 14*thousand); value += max(row.Step, 250) {
			before[row.Key], now[row.Key] = value, value
			if err := now.Validate(); err != nil && before.Validate() == nil {
				t.Fatalf("a file that sets %s to %v is no longer valid: %v", row.Key, value, err)
			}
		}
	}
}
