package server_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/rts"
)

func shortMoatReplay(t *testing.T) *replay.Replay {
	t.Helper()
	recorder, err := replay.NewRecorder(rts.Rules{}, smallMoatSetup(t))
	if err != nil {
		t.Fatal(err)
	}
	recorder.Step()
	return recorder.Replay()
}

// onMatch and onUpload prepare a call on something of the owner's. Its id is its link.
func onMatch(suffix string) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		return call{Path: "/api/matches/" + startSoloMoat(t, s.Server, s.Owner) + suffix, Socket: strings.HasSuffix(suffix, "socket")}
	}
}

func onUpload(suffix string, body any) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		record, err := archive.Prepare(shortMoatReplay(t), struct{}{})
		if err != nil {
			t.Fatal(err)
		}
		upload, err := archive.Upload(t.Context(), s.App.DB, s.Owner.User.ID, record, s.Clock.Now())
		if err != nil {
			t.Fatal(err)
		}
		return call{Path: "/api/replays/" + upload.ID + suffix, Body: body, Socket: strings.HasSuffix(suffix, "socket")}
	}
}

var _ = allow(map[string]accessRule{
	"GET /metrics":                 {everyone, nil},
	"GET /api/matches":             {players, nil},
	"GET /api/live-matches":        {everyone, nil},
	"GET /api/matches/{id}":        {everyone, onMatch("")},
	"GET /api/matches/{id}/socket": {everyone, onMatch("/socket")},
	"DELETE /api/matches/{id}":     {owner, onMatch("")},
	"GET /api/matches/{id}/journal": {admin, func(t *testing.T, s scene) call {
		id := startSoloMoat(t, s.Server, s.Owner)
		tab := openTab(t, s.Owner, "/api/matches/"+id+"/socket")
		tab.Await("view")
		tab.Close()
		s.Admin(t).Refused(t, "matchNotFound", "GET", "/api/matches/"+id+"/journal", nil)
		if _, err := s.App.DB.Exec(t.Context(), `UPDATE matches SET status = 'setAside', due_at = NULL WHERE id = $1`, id); err != nil {
			t.Fatal(err)
		}
		return call{Path: "/api/matches/" + id + "/journal"}
	}},

	"GET /api/replays":                {everyone, nil},
	"GET /api/replays/{id}":           {everyone, onUpload("", nil)},
	"GET /api/replays/{id}/report":    {everyone, onUpload("/report", nil)},
	"GET /api/replays/{id}/setup":     {everyone, onUpload("/setup", nil)},
	"GET /api/replays/{id}/file":      {everyone, onUpload("/file", nil)},
	"GET /api/replays/{id}/socket":    {everyone, onUpload("/socket", nil)},
	"DELETE /api/replays/{id}":        {owner, onUpload("", nil)},
	"POST /api/replays/{id}/takeover": {players, onUpload("/takeover", map[string]any{"tick": 0, "side": 0})},
	"POST /api/replays": {players, func(t *testing.T, _ scene) call {
		file, err := shortMoatReplay(t).Encode()
		if err != nil {
			t.Fatal(err)
		}
		return call{Body: file, ContentType: "application/octet-stream"}
	}},
})
