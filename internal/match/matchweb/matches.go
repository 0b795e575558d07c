// Package matchweb serves live matches and replays: their sockets and their part of the API.
package matchweb

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/playback"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/match/talk"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	ordersPerSecond, orderBurst     = 20, 100
	requestsPerSecond, requestBurst = 2, 10
	// orderUnitBytes makes a long order count as several, which bounds the growth of a replay.
	orderUnitBytes  = 1024
	maxClientLength = 32
	// What one network address may have going at once.
	uploadsAnAddress, viewersAnAddress, solosAnAddress = 2, 12, 100
)

var (
	sockets = httpd.Limit{Name: "match sockets", Burst: 120, Every: 250 * time.Millisecond}

	errNotSolo = fault.Forbidden("notYourSoloMatch", "only a match that you play alone against bots can be deleted")
)

// Services are what the routes stand on.
type Services struct {
	DB       *store.DB
	Hub      *hub.Hub
	Playback *playback.Service
	Talk     *talk.Service
	// SetupNames are those of the hub.
	SetupNames archive.SetupNames
	// Open lists the games whose replays and setups hold no secret once the match is over. The
	// others' are never served.
	Open  replay.Games
	Clock clock.Clock
	// Attend is called when a player joins a match, and each minute while they stay.
	Attend func(ctx context.Context, match hub.Match, address string)

	uploads, viewers, solos *share
}

type byID struct {
	ID string `path:"id" maxLength:"64"`
}

// Mount adds the routes.
func Mount(r *httpd.Router, s Services) {
	s.uploads, s.viewers, s.solos = newShare(uploadsAnAddress), newShare(viewersAnAddress), newShare(solosAnAddress)
	httpd.API(r, httpd.Route{Pattern: "GET /api/matches", Access: httpd.Guest, Summary: "List your matches, newest first"}, s.listMine)
	httpd.API(r, httpd.Route{Pattern: "GET /api/live-matches", Access: httpd.Public, Summary: "List the public matches that can be watched"}, s.listLive)
	httpd.API(r, httpd.Route{Pattern: "GET /api/matches/{id}", Access: httpd.Public, Summary: "Describe a match"},
		func(ctx context.Context, _ account.User, in *byID) (hub.Match, error) {
			return s.Hub.Find(ctx, s.DB, in.ID)
		})
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/matches/{id}", Access: httpd.Guest, Summary: "Delete an unfinished solo match"}, s.deleteSolo)
	r.Handle(httpd.Route{Pattern: "GET /api/matches/{id}/socket", Access: httpd.Public, Limit: sockets, Summary: "Play or watch a match, by WebSocket"}, s.serveMatch)
	r.Handle(httpd.Route{
		Pattern: "GET /api/matches/{id}/journal", Access: httpd.Admin, Summary: "Download the journal of a match that was set aside",
	}, s.downloadJournal)
	s.mountReplays(r)
}

func (s Services) downloadJournal(w http.ResponseWriter, req *httpd.Request) error {
	id := req.PathValue("id")
	contents, err := s.Hub.SetAsideJournal(req.Context(), id)
	if err != nil {
		return err
	}
	// The journals of earlier releases hold names. A snapshot that cannot be read is sent as it is.
	contents.Setup = s.SetupNames.Named(contents.Setup, "")
	if nameless, err := hosted.Nameless(contents.Snapshot); err == nil {
		contents.Snapshot = nameless
	}
	return sendFile(w, id+".journal", contents.Encode())
}

func sendFile(w http.ResponseWriter, name string, file []byte) error {
	w.Header().Set("Content-Type", "application/octet-stream")
	httpd.Attach(w, name)
	_, err := w.Write(file)
	return err
}

func (s Services) listMine(ctx context.Context, user account.User, in *struct {
	Status hub.Status `query:"status" enum:"live,finished,void,setAside"`
	Game   string     `query:"game" maxLength:"40"`
	Before time.Time  `query:"before" doc:"Gives the next page: the last match's time of creation."`
},
) ([]hub.Match, error) {
	return s.Hub.Matches(ctx, s.DB, hub.Filter{Account: user.ID, Status: in.Status, Game: in.Game, Before: in.Before})
}

func (s Services) listLive(ctx context.Context, _ account.User, _ *httpd.None) ([]hub.Match, error) {
	live, err := s.Hub.Watchable(ctx, s.DB)
	return slices.DeleteFunc(live, func(match hub.Match) bool { return s.Open[match.Game] == nil }), err
}

func (s Services) openGames() []string { return slices.Sorted(maps.Keys(s.Open)) }

func (s Services) deleteSolo(ctx context.Context, user account.User, in *byID) (httpd.None, error) {
	match, err := s.Hub.Find(ctx, s.DB, in.ID)
	if err != nil {
		return httpd.None{}, err
	}
	if match.Policy != table.Solo || match.Status != hub.Live || match.SeatOf(user.ID) == protocol.NoSeat {
		return httpd.None{}, errNotSolo
	}
	return httpd.None{}, s.Hub.Abandon(ctx, s.DB, match.ID)
}

func (s Services) serveMatch(w http.ResponseWriter, req *httpd.Request) error {
	match, err := s.Hub.Find(req.Context(), s.DB, req.PathValue("id"))
	if err != nil && !errors.Is(err, hub.ErrNotFound) {
		return err
	}
	lost, lookupErr := s.lostSeat(req, match)
	if lookupErr != nil {
		return lookupErr
	}
	peer, ctx := accept(w, req)
	if peer == nil {
		return nil
	}
	query := req.URL.Query()
	attachment := link.Attach{
		Seat: match.SeatOf(req.User.ID), Client: query.Get("client"), Retry: query.Get("retry") == "1", Side: sideOf(req), Compact: asksCompact(req),
	}
	// A browser cannot read the status of a refused upgrade, so refusals come as messages.
	switch {
	case err != nil:
		peer.refuse(ctx, protocol.NotFound)
	case len(attachment.Client) > maxClientLength:
		peer.refuse(ctx, protocol.BadMessage)
	case lost != nil:
		peer.refuse(ctx, lost)
	case match.Status != hub.Live:
		peer.refuse(ctx, match.Farewell())
	case attachment.Seat == protocol.NoSeat && s.Open[match.Game] == nil:
		peer.refuse(ctx, protocol.Forbidden)
	default:
		s.relayWithinShare(ctx, req, peer, match, attachment)
	}
	return nil
}

func (s Services) relay(ctx context.Context, req *httpd.Request, peer *socket, match hub.Match, attachment link.Attach) {
	named, err := s.namedMatch(ctx, match.ID, req.Address(), attachment.Seat, s.timed(peer, match.Game, attachment.Seat))
	watchers, ruleErr := s.Hub.Watchers(ctx, s.DB, match)
	if err != nil || ruleErr != nil {
		// With no farewell, the client comes back and is told why.
		peer.Finish(nil)
		peer.read(ctx, func(protocol.Request) {})
		return
	}
	// Whoever has given up their seat comes this far in any game, and the node takes them for a spectator.
	attachment.Observer, attachment.Barred = watchers.Observes(req.User.ID), watchers.Bars(req.User.ID) || s.Open[match.Game] == nil
	welcomed, texts := make(chan protocol.Role, 1), make(chan protocol.Request, requestBurst)
	go s.accompany(ctx, visit{peer: peer, match: match, account: req.User.ID, watchers: watchers}, welcomed, texts)
	line := s.Hub.Relay.Open(match.ID, attachment, welcomedPeer{Peer: named, role: welcomed})
	orders, requests := rate.NewLimiter(ordersPerSecond, orderBurst), rate.NewLimiter(requestsPerSecond, requestBurst)
	peer.read(ctx, func(request protocol.Request) {
		switch {
		case request.Type == protocol.Say:
			if len(texts) == cap(texts) || !requests.Allow() {
				peer.Send(request.Refuse(protocol.TooFast))
			} else {
				texts <- request
			}
		case request.Type != protocol.Order && requests.Allow():
			request.Order, request.ID, request.Text = nil, "", ""
			line.Request(request, "")
		case request.Type != protocol.Order:
			peer.Send(request.Refuse(protocol.TooFast))
		case orders.AllowN(peer.time.At(time.Now()), 1+len(request.Order)/orderUnitBytes):
			line.Request(protocol.Request{Type: protocol.Order, N: request.N, Side: request.Side, Order: request.Order}, "")
		default:
			line.Request(protocol.Request{Type: protocol.Order, N: request.N}, protocol.TooFast)
		}
	})
	if shuttingDown := req.Context().Err() != nil; !shuttingDown {
		line.Close()
	}
}
