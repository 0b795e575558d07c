package matchweb

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/playback"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

var (
	downloads = httpd.Limit{Name: "replay downloads", Burst: 60, Every: time.Second}
	simulated = httpd.Limit{Name: "replay uploads and takeovers", Burst: 20, Every: 10 * time.Second}

	errSideOut = fault.Conflict("sideNotPlaying", "that side is not in play at that moment")
)

func (s Services) mountReplays(r *httpd.Router) {
	httpd.API(r, httpd.Route{Pattern: "GET /api/replays", Access: httpd.Public, Summary: "List public replays, or your own"}, s.listReplays)
	httpd.API(r, httpd.Route{Pattern: "GET /api/replays/{id}", Access: httpd.Public, Summary: "Describe a replay"},
		func(ctx context.Context, _ account.User, in *byID) (archive.Summary, error) {
			return s.describe(ctx, in.ID)
		})
	httpd.API(r, httpd.Route{Pattern: "GET /api/replays/{id}/report", Access: httpd.Public, Limit: downloads, Summary: "Give the game's statistics"}, s.report)
	httpd.API(r, httpd.Route{Pattern: "GET /api/replays/{id}/setup", Access: httpd.Public, Limit: downloads, Summary: "Give the game's setup"},
		func(ctx context.Context, _ account.User, in *byID) (json.RawMessage, error) {
			recorded, err := s.load(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return recorded.Setup, nil
		})
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/replays/{id}", Access: httpd.Guest, Summary: "Delete a replay that you uploaded"},
		func(ctx context.Context, user account.User, in *byID) (httpd.None, error) {
			return httpd.None{}, archive.DeleteUpload(ctx, s.DB, user.ID, in.ID)
		})
	httpd.API(r, httpd.Route{
		Pattern: "POST /api/replays/{id}/takeover", Access: httpd.Guest, Limit: simulated, Summary: "Play one side from a moment of a replay, against bots",
	}, s.takeOver)
	r.Handle(httpd.Route{Pattern: "GET /api/replays/{id}/file", Access: httpd.Public, Limit: downloads, Summary: "Download a replay"}, s.download)
	// One byte more than a file may have, so that the refusal is the replay's own.
	httpd.API(r, httpd.Route{
		Pattern: "POST /api/replays", Access: httpd.Guest, Limit: simulated, Upload: httpd.RawFile, MaxBody: replay.MaxFileBytes + 1,
		Summary: "Upload a replay, as the raw body",
	}, s.upload)
	r.Handle(httpd.Route{Pattern: "GET /api/replays/{id}/socket", Access: httpd.Public, Limit: sockets, Summary: "Watch a replay, by WebSocket"}, s.serveReplay)
}

func (s Services) listReplays(ctx context.Context, user account.User, in *struct {
	Mine   bool      `query:"mine" doc:"Those that you played in or uploaded."`
	Before time.Time `query:"before" doc:"Gives the next page: the last replay's time of creation."`
},
) ([]archive.Summary, error) {
	var owner account.ID
	if in.Mine {
		owner = user.ID
		if owner == "" {
			return []archive.Summary{}, nil
		}
	}
	return archive.List(ctx, s.DB, s.openGames(), owner, cmp.Or(in.Before, s.Clock.Now().Add(time.Hour)))
}

// describe is the gate of every route that names a replay.
func (s Services) describe(ctx context.Context, id string) (archive.Summary, error) {
	summary, err := archive.Describe(ctx, s.DB, id)
	if err == nil && s.Open[summary.Game] == nil {
		return archive.Summary{}, archive.ErrNotFound
	}
	return summary, err
}

func (s Services) load(ctx context.Context, id string) (*replay.Replay, error) {
	if _, err := s.describe(ctx, id); err != nil {
		return nil, err
	}
	return onSpare(ctx, s.Playback.Spare, func() (*replay.Replay, error) { return archive.LoadNamed(ctx, s.DB, s.SetupNames, id) })
}

func (s Services) report(ctx context.Context, _ account.User, in *byID) (json.RawMessage, error) {
	if _, err := s.describe(ctx, in.ID); err != nil {
		return nil, err
	}
	return archive.Report(ctx, s.DB, in.ID)
}

func (s Services) download(w http.ResponseWriter, req *httpd.Request) error {
	id := req.PathValue("id")
	recorded, err := s.load(req.Context(), id)
	if err != nil {
		return err
	}
	file, err := onSpare(req.Context(), s.Playback.Spare, recorded.Encode)
	if err != nil {
		return err
	}
	return sendFile(w, recorded.Game+"-"+id+replay.Extension, file)
}

func (s Services) upload(ctx context.Context, user account.User, _ *httpd.None) (none archive.Summary, err error) {
	req := httpd.From(ctx)
	release := s.uploads.take(req.Address())
	if release == nil {
		return none, playback.ErrBusy
	}
	defer release()
	// The file comes first, so that a slow sender holds up nobody else.
	file, err := io.ReadAll(req.Body)
	if err != nil {
		return none, err
	}
	recorded, final, err := s.Playback.Verify(ctx, playerOf(req), func() (*replay.Replay, error) { return replay.Decode(file) })
	if err == nil {
		err = recorded.CheckClaims(final)
	}
	if err != nil {
		return none, archive.Refusal(err)
	}
	record, err := onSpare(ctx, s.Playback.Spare, func() (archive.Record, error) { return archive.Prepare(s.SetupNames, recorded, final.Report()) })
	if err != nil {
		return none, err
	}
	return archive.Upload(ctx, s.DB, user.ID, record, s.Clock.Now())
}

type takeover struct {
	Tick game.Tick `json:"tick" minimum:"0"`
	Side game.Side `json:"side" minimum:"0"`
	Bot  string    `json:"bot,omitempty" maxLength:"40" default:"normal" doc:"Plays every other side."`
}

type created struct {
	ID string `json:"id"`
}

func (s Services) takeOver(ctx context.Context, user account.User, in *struct {
	ID   string `path:"id" maxLength:"64"`
	Body takeover
},
) (created, error) {
	if _, err := s.describe(ctx, in.ID); err != nil {
		return created{}, err
	}
	who := playerOf(httpd.From(ctx))
	release := s.viewers.take(who.Address)
	if release == nil {
		return created{}, playback.ErrBusy
	}
	defer release()
	recorded, playback, err := s.Playback.Moment(ctx, who, in.ID, in.Body.Tick)
	if err != nil {
		return created{}, archive.Refusal(err)
	}
	moment := playback.Match
	if moment.Outcome() != nil || int(in.Body.Side) >= moment.Sides() || !moment.Playing(in.Body.Side) {
		return created{}, errSideOut
	}
	snapshot, err := onSpare(ctx, s.Playback.Spare, func() ([]byte, error) { return moment.Snapshot(), nil })
	if err != nil {
		return created{}, err
	}
	spec := hub.Spec{
		Game: recorded.Game, Setup: recorded.Setup, Policy: table.Solo,
		Past: hosted.Past{Snapshot: snapshot, Log: playback.Past()},
		// The old labels stay behind: this match is neither rated nor for a tile.
		Labels: map[string]string{"mode": "takeover", "from": in.ID, "fromTick": strconv.Itoa(int(moment.Tick()))},
	}
	for side := range game.Side(moment.Sides()) {
		seat := hub.Seat{Name: in.Body.Bot, Bot: in.Body.Bot, Side: side, Team: -1 - int(side)}
		if side == in.Body.Side {
			seat.Account, seat.Name, seat.Bot = user.ID, user.Name, ""
		}
		if i := slices.IndexFunc(recorded.Participants, func(p replay.Participant) bool { return p.Side == side }); i >= 0 {
			seat.Team = recorded.Participants[i].Team
		}
		spec.Seats = append(spec.Seats, seat)
	}
	id, err := s.Hub.Create(ctx, s.DB, spec)
	return created{ID: id}, err
}

func (s Services) serveReplay(w http.ResponseWriter, req *httpd.Request) error {
	_, err := s.describe(req.Context(), req.PathValue("id"))
	if err != nil && !errors.Is(err, archive.ErrNotFound) {
		return err
	}
	peer, ctx := accept(w, req)
	if peer == nil {
		return nil
	}
	if err != nil {
		peer.refuse(ctx, protocol.NotFound)
		return nil
	}
	release := s.viewers.take(req.Address())
	if release == nil {
		peer.refuse(ctx, protocol.Busy)
		return nil
	}
	defer release()
	named, err := s.namedReplay(ctx, req.PathValue("id"), peer)
	if err != nil {
		peer.refuse(ctx, protocol.Busy)
		return nil //nolint:nilerr // The socket has been told.
	}
	tick, _ := strconv.ParseInt(req.URL.Query().Get("tick"), 10, 32) // Without one, from the start.
	ticket := playback.Start{
		Viewer: playerOf(req), Replay: req.PathValue("id"), Side: *cmp.Or(sideOf(req), new(game.Everyone)), Tick: game.Tick(tick), Compact: asksCompact(req),
	}
	requests := make(chan protocol.Request, requestBurst)
	over := make(chan struct{})
	go peer.read(ctx, func(request protocol.Request) {
		select {
		case requests <- request:
		case <-over:
		}
	})
	defer peer.stop()
	switch err := s.Playback.Show(ctx, ticket, named, requests); {
	case errors.Is(err, playback.ErrBusy):
		peer.Finish(protocol.Encode(protocol.Busy))
	case err != nil:
		peer.Finish(protocol.Encode(protocol.BadReplay))
	}
	close(over)
	<-ctx.Done()
	return nil
}
