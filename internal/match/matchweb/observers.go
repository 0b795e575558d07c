package matchweb

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/store"
)

// welcomedPeer passes on the role that a socket is welcomed in. Only the node knows that: a seat
// that was given up a moment ago makes a spectator.
type welcomedPeer struct {
	protocol.Peer
	role chan protocol.Role
}

// Send implements protocol.Peer.
func (p welcomedPeer) Send(message []byte) {
	p.Peer.Send(message)
	if bytes.HasPrefix(message, []byte(`{"type":"welcome",`)) {
		var welcome protocol.Welcome
		_ = json.Unmarshal(message, &welcome) // The server wrote it.
		parallel.Offer(p.role, welcome.Role)
	}
}

// visit is one socket's stay at a live match.
type visit struct {
	peer    protocol.Peer
	match   hub.Match
	account account.ID
	// watchers are those by which the socket was let in.
	watchers hub.Watchers
}

// accompany serves what SQL adds to a socket once it is welcomed: its observers and its typed text.
func (s Services) accompany(ctx context.Context, v visit, welcomed <-chan protocol.Role, texts <-chan protocol.Request) {
	select {
	case role := <-welcomed:
		go s.followWatchers(ctx, v, role)
		s.converse(ctx, v, role, texts)
	case <-ctx.Done():
	}
}

// followWatchers names the observers, and closes a spectator's socket if their rights change. With no
// farewell, the client comes back and is judged anew.
func (s Services) followWatchers(ctx context.Context, v visit, role protocol.Role) {
	changed := make(chan struct{}, 1)
	stop, err := s.Hub.OnChange(v.match.ID, func() { parallel.Offer(changed, struct{}{}) })
	if err != nil {
		v.peer.Finish(nil)
		return
	}
	defer stop()
	var named hub.Watchers
	for {
		// A reading that fails leaves all as it is until the next.
		switch now, err := s.Hub.Watchers(ctx, s.DB, v.match); {
		case err != nil:
		case role != protocol.Player && (now.Bars(v.account) || now.Observes(v.account) != v.watchers.Observes(v.account)):
			v.peer.Finish(nil)
			return
		case slices.Equal(now.Observers, named.Observers) && now.Exclusive == named.Exclusive:
		case s.nameObservers(ctx, v.peer, now) == nil:
			named = now
		}
		select {
		case <-changed:
		case <-time.After(rereadPeriod):
		case <-ctx.Done():
			return
		}
	}
}

func (s Services) nameObservers(ctx context.Context, peer protocol.Peer, watchers hub.Watchers) (err error) {
	var names []string
	if len(watchers.Observers) > 0 {
		list, args := store.In(1, watchers.Observers)
		if names, err = store.All[string](ctx, s.DB, `SELECT name FROM users WHERE id IN (`+list+`) ORDER BY name`, args...); err != nil {
			return err
		}
	}
	peer.Send(protocol.Encode(protocol.Observed{Names: append([]string{}, names...), Exclusive: watchers.Exclusive}))
	return nil
}
