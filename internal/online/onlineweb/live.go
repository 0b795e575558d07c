package onlineweb

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online"
)

// writeTimeout is how long a page has to take a message, or to answer a ping.
const writeTimeout = 20 * time.Second

func (r routes) mountLive() {
	answer(r, httpd.Route{
		Pattern: "GET /api/online", Access: httpd.Guest,
		Summary: "Read your friends, invitations, party, search and lobby; the socket /api/live pushes the same",
	}, func(ctx context.Context, user account.User, _ *httpd.None) (online.State, error) {
		return r.State(ctx, user.ID)
	})
	r.router.Handle(httpd.Route{Pattern: "GET /api/live", Access: httpd.Guest, Summary: "Follow your state, over a WebSocket"}, r.live)
}

// liveMessage repeats the announcement each time, so that an open page learns of it within a keep-alive.
type liveMessage struct {
	online.Update
	Announcement *account.Announcement `json:"announcement,omitempty"`
}

// live only sends. A message from the page closes the socket.
func (r routes) live(w http.ResponseWriter, req *httpd.Request) error {
	socket, err := httpd.Accept(w, req, nil)
	if err != nil {
		return nil //nolint:nilerr // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := socket.CloseRead(req.Context())
	var lost bool
	err = r.Follow(ctx, req.User.ID, req.URL.Query().Has("playing"), func(update online.Update) error {
		err := deliver(ctx, socket, liveMessage{update, req.Announcement()})
		lost = err != nil
		return err
	})
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		_ = socket.Close(websocket.StatusPolicyViolation, refusal.Code) // the page does not reconnect
		return nil
	}
	if lost || ctx.Err() != nil {
		return nil
	}
	return err
}

// deliver follows each keep-alive with a ping, so that a page that is gone stops counting as online.
func deliver(ctx context.Context, socket *websocket.Conn, update liveMessage) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	if err := wsjson.Write(ctx, socket, update); err != nil || update.State != nil {
		return err
	}
	return socket.Ping(ctx)
}
