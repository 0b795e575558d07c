package httpd

import (
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
)

// SocketRecheck is how long a socket can outlast a ban, a sign-out or a revoked token.
const SocketRecheck = 30 * time.Second

// Accept upgrades a request to a WebSocket, whose origin the router has already checked. If it
// fails, it has answered.
func Accept(w http.ResponseWriter, req *Request, options *websocket.AcceptOptions) (*websocket.Conn, error) {
	var checked websocket.AcceptOptions
	if options != nil {
		checked = *options
	}
	checked.InsecureSkipVerify = true
	opened := req.router.config.Clock.Now()
	socket, err := websocket.Accept(w, req.Request, &checked)
	if err == nil && req.User.ID != "" {
		go req.closeOnceRevoked(socket, opened)
	}
	return socket, err
}

// closeOnceRevoked asks the database, since a ban may come from another hub or from the command line.
func (req *Request) closeOnceRevoked(socket *websocket.Conn, checked time.Time) {
	config := req.router.config
	// Every socket looks at the same moments, so that a thousand of them wake the process once.
	for clock.SleepToNext(req.Context(), time.Second) == nil {
		if config.Clock.Now().Sub(checked) < SocketRecheck {
			continue
		}
		checked = config.Clock.Now()
		if _, err := config.Accounts.Authenticate(req.Context(), req.secret); errors.Is(err, account.ErrBadCredential) || errors.Is(err, account.ErrBanned) {
			_ = socket.Close(websocket.StatusPolicyViolation, "signed out") // it may have just closed
			return
		}
	}
}
