package hosted_test

import (
	"bytes"
	"testing"

	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/table"
)

func FuzzSnapshotAndEntry(f *testing.F) {
	match := restore(f, opening(testgame.RealTime, table.PlayOn, table.Holder{Account: "a"}, table.Holder{Account: "b", Side: 1, Team: 1}))
	match.Begin(start, false)
	_ = match.Handle(table.Event{Kind: table.Join, Connection: "socket", Client: "tab"})
	body := match.Seal()
	f.Add(match.Snapshot(), body)
	f.Fuzz(func(t *testing.T, snapshot, body []byte) {
		_, _ = hosted.ReadBody(body)
		if match, err := hosted.Restore(games, setup, snapshot); err == nil {
			if again := match.Snapshot(); !bytes.Equal(restore(t, again).Snapshot(), again) {
				t.Errorf("%q changes once restored", again)
			}
		}
	})
}
