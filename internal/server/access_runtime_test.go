package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/rts"
)

func shortMoatReplay() *replay.Replay {
	recorder := must.Get(replay.NewRecorder(rts.Rules{}, smallMoatSetup()))
	recorder.Step()
	return recorder.Replay()
}

// soloMatch and uploadedReplay make something of the owner's. Its id is its link.
func soloMatch(t *testing.T, s scene) string { return startSoloMoat(t, s.Server, s.Owner) }

func uploadedReplay(t *testing.T, s scene) string {
	record := must.Get(archive.Prepare(landmark.Builders{}, shortMoatReplay(), struct{}{}))
	return must.Get(archive.Upload(t.Context(), s.App.DB, s.Owner.User.ID, record, s.Clock.Now())).ID
}

var _ = allow(map[string]accessRule{
	"GET /metrics":                 {everyone, nil},
	"GET /api/matches":             {players, nil},
	"GET /api/live-matches":        {everyone, nil},
	"GET /api/matches/{id}":        {everyone, on(soloMatch, nil)},
	"GET /api/matches/{id}/socket": {everyone, on(soloMatch, nil)},
	"DELETE /api/matches/{id}":     {owner, on(soloMatch, nil)},
	"GET /api/matches/{id}/journal": {admin, func(t *testing.T, s scene) call {
		id := startSoloMoat(t, s.Server, s.Owner)
		tab := s.Owner.Seat(t, id)
		tab.Await("view")
		tab.Close()
		s.Admin(t).Refused(t, "matchNotFound", "GET", "/api/matches/"+id+"/journal", nil)
		s.Exec(t, `UPDATE matches SET status = 'setAside', due_at = NULL WHERE id = $1`, id)
		return call{Params: []any{id}}
	}},

	"GET /matches/{id}":           {everyone, on(soloMatch, nil)},
	"GET /tutorial":               {everyone, nil},
	"POST /api/tutorial/{lesson}": {players, at("gather")},

	"GET /api/moat/maps":           {everyone, nil},
	"GET /api/moat/maps/{code}":    {everyone, at(smallMap)},
	"GET /maps/{code}/preview.png": {everyone, at(smallMap)},

	"GET /replays":                    {everyone, nil},
	"GET /matches/{id}/replay":        {everyone, on(uploadedReplay, nil)},
	"GET /api/replays":                {everyone, nil},
	"GET /api/replays/{id}":           {everyone, on(uploadedReplay, nil)},
	"GET /api/replays/{id}/report":    {everyone, on(uploadedReplay, nil)},
	"GET /api/replays/{id}/setup":     {everyone, on(uploadedReplay, nil)},
	"GET /api/replays/{id}/file":      {everyone, on(uploadedReplay, nil)},
	"GET /api/replays/{id}/socket":    {everyone, on(uploadedReplay, nil)},
	"DELETE /api/replays/{id}":        {owner, on(uploadedReplay, nil)},
	"POST /api/replays/{id}/takeover": {players, on(uploadedReplay, map[string]any{"tick": 0, "side": 0})},
	"POST /api/replays": {players, func(*testing.T, scene) call {
		return call{Body: must.Get(shortMoatReplay().Encode()), ContentType: "application/octet-stream"}
	}},
})
