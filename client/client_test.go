package client_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func signIn(t *testing.T, s *servertest.Server) (*client.Client, context.Context) {
	var made struct{ Secret string }
	s.Account(t, "").OK(t, "POST", "/api/me/tokens", map[string]string{"label": "bot"}).Into(t, &made)
	c := must.Get(client.New(s.URL, made.Secret))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return c, ctx
}

// cable is the network of a client, which a test can cut.
type cable struct {
	sync.Mutex
	conns []net.Conn
}

func (c *cable) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err == nil {
		c.Lock()
		defer c.Unlock()
		c.conns = append(c.conns, conn)
	}
	return conn, err
}

func (c *cable) cut() {
	c.Lock()
	defer c.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
}

func first(turn *client.Turn, kind rts.Kind) *rts.Entity {
	return &turn.Entities[slices.IndexFunc(turn.Entities, func(e rts.Entity) bool { return e.Kind == kind && e.Side == turn.Side })]
}

func TestOrdersSurviveCutConnectionsExactlyOnce(t *testing.T) {
	s := servertest.Start(t, "--countdown=200ms")
	c, ctx := signIn(t, s)
	network := new(cable)
	c.HTTP = &http.Client{Transport: &http.Transport{DialContext: network.dial}}
	match, err := c.StartSolo(ctx, client.Solo{Race: new(rts.Dwarves), Opponents: []string{"idle"}, Size: 32})
	if live, _ := c.LiveMatches(ctx); err != nil || !slices.Equal(live, []string{match}) {
		t.Fatalf("live matches %v, %v", live, err)
	}

	const moves = 9
	var given int
	var refused []client.Refusal
	outcome, err := c.Play(ctx, match, func(turn *client.Turn) []rts.Order {
		refused = append(refused, turn.Refused...)
		switch given++; {
		case given <= moves:
			// The cut catches this order before it is sent, and the last two before they are acknowledged.
			if given%3 == 0 {
				network.cut()
			}
			return []rts.Order{{Do: rts.Move, Units: []rts.Handle{first(turn, rts.Worker).ID}, To: &rts.Cell{X: given, Y: 1}}}
		case len(refused) == 0:
			return []rts.Order{{Do: rts.Train, Kind: rts.Melee, Units: []rts.Handle{first(turn, rts.TownHall).ID}}}
		}
		return []rts.Order{{Do: rts.Resign}}
	})
	if err != nil || !slices.Equal(outcome.Winners, []game.Side{1}) {
		t.Fatalf("outcome %+v, %v", outcome, err)
	}
	if last := refused[len(refused)-1]; last.Order.Do != rts.Train || last.Code != "wrongUnit" {
		t.Errorf("refused %+v", refused)
	}

	recorded := must.Get(archive.Load(ctx, s.App.DB, match))
	var played []int
	for _, entry := range recorded.Orders {
		if order, _ := (rts.Rules{}).DecodeOrder(entry.Data); order.(rts.Order).Do == rts.Move {
			played = append(played, order.(rts.Order).To.X)
		}
	}
	if !slices.Equal(played, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}) || len(network.conns) < 4 {
		t.Errorf("over %d connections, moves played: %v", len(network.conns), played)
	}
}

func TestTwoProgramsPlayInALobby(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	host, ctx := signIn(t, s)
	guest, _ := signIn(t, s)
	var lobby, match struct{ ID string }
	must.Succeed(t, host.Call(ctx, "POST", "/api/lobbies", map[string]int{"sides": 2, "size": 32}, &lobby))
	var players sync.WaitGroup
	defer players.Wait()
	players.Go(func() {
		id, err := guest.JoinLobby(ctx, s.URL+"/lobbies/"+lobby.ID)
		if err == nil {
			_, err = guest.Play(ctx, id, func(*client.Turn) []rts.Order { return []rts.Order{{Do: rts.Resign}} })
		}
		if err != nil {
			t.Error(err)
		}
	})
	for host.Call(ctx, "POST", "/api/lobbies/"+lobby.ID+"/match", nil, &match) != nil && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
	outcome, err := host.Play(ctx, match.ID, func(*client.Turn) []rts.Order { return nil })
	if err != nil || !slices.Equal(outcome.Winners, []game.Side{0}) {
		t.Fatalf("outcome %+v, %v", outcome, err)
	}
}

func TestWhatCannotWorkFailsAtOnce(t *testing.T) {
	s := servertest.Start(t)
	c, ctx := signIn(t, s)
	stranger, _ := client.New(s.URL, "revoked")
	_, badToken := stranger.StartSolo(ctx, client.Solo{})
	_, badBot := c.StartSolo(ctx, client.Solo{Opponents: []string{"unbeatable"}})
	_, badLobby := c.JoinLobby(ctx, "nowhere")
	_, badMatch := c.Play(ctx, "nothing", nil)
	for _, err := range []error{badToken, badBot, badLobby, badMatch} {
		if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code == "http" {
			t.Errorf("got %v, want a refusal with its code", err)
		}
	}
	if _, err := client.New("localhost:8080", "token"); err == nil {
		t.Error("an address without its scheme was taken")
	}
}

func TestACallThatIsCancelledWithACauseSaysThatItWasCancelled(t *testing.T) {
	s := servertest.Start(t)
	c, ctx := signIn(t, s)
	host, _ := signIn(t, s)
	var lobby struct{ ID string }
	must.Succeed(t, host.Call(ctx, "POST", "/api/lobbies", map[string]int{"sides": 2, "size": 32}, &lobby))
	calls := map[string]func(context.Context) error{
		"StartSolo":  func(ctx context.Context) error { _, err := c.StartSolo(ctx, client.Solo{}); return err },
		"JoinLobby":  func(ctx context.Context) error { _, err := c.JoinLobby(ctx, lobby.ID); return err },
		"JoinLadder": func(ctx context.Context) error { _, err := c.JoinLadder(ctx); return err },
		"Play":       func(ctx context.Context) error { _, err := c.Play(ctx, "any", nil); return err },
	}
	stopped, stop := context.WithCancelCause(ctx)
	stop(errors.New("a signal"))
	for name, call := range calls {
		if err := call(stopped); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	waiting, stop := context.WithCancelCause(ctx)
	defer time.AfterFunc(200*time.Millisecond, func() { stop(errors.New("a signal")) }).Stop()
	if err := calls["JoinLobby"](waiting); !errors.Is(err, context.Canceled) {
		t.Errorf("in the lobby: got %v", err)
	}
}
