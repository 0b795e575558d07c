package client

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/rts"
)

const lobbyPollPeriod = time.Second

// Solo is a match against the server's own bots. The zero value is 288² against "easy".
type Solo struct {
	// Race is drawn if nil.
	Race *rts.Race
	// Opponents names one to three bots, such as "hard".
	Opponents []string
	Size      int
	// Speed is from 0.25 to 32, and 1 if zero.
	Speed float64
	// Map is drawn, and kept secret, if nil.
	Map *Map
}

// Map names a map as "rejeu map" and the arena's results do.
type Map struct {
	Seed    uint64   `json:"seed"`
	Tile    int      `json:"tile"`
	Variant rts.Race `json:"variant"`
}

// StartSolo starts a match and gives its ID.
func (c *Client) StartSolo(ctx context.Context, solo Solo) (match string, err error) {
	type opponent struct {
		Bot string `json:"bot"`
	}
	body := struct {
		Race      *rts.Race  `json:"race,omitempty"`
		Opponents []opponent `json:"opponents,omitempty"`
		Size      int        `json:"size,omitempty"`
		Speed     float64    `json:"speed,omitempty"`
		Map       *Map       `json:"map,omitempty"`
	}{Race: solo.Race, Size: solo.Size, Speed: solo.Speed, Map: solo.Map}
	for _, bot := range solo.Opponents {
		body.Opponents = append(body.Opponents, opponent{bot})
	}
	var started struct{ ID string }
	err = c.Call(ctx, http.MethodPost, "/api/moat/matches", body, &started)
	return started.ID, err
}

// JoinLobby takes a seat in a lobby, named by its link or its ID, stays ready, and gives the ID of
// the match once the host has started it.
func (c *Client) JoinLobby(ctx context.Context, lobby string) (match string, err error) {
	link, err := url.Parse(lobby)
	if err != nil {
		return "", err
	}
	id := path.Base(link.Path)
	seat, seated := "/api/lobbies/"+url.PathEscape(id)+"/seat", false
	for {
		var state struct{ Lobby *lobbyState }
		switch err = c.Call(ctx, http.MethodGet, "/api/online", nil, &state); {
		case err != nil:
		case state.Lobby != nil && state.Lobby.ID == id && state.Lobby.Match != "":
			return state.Lobby.Match, nil
		case state.Lobby != nil && state.Lobby.ID == id:
			// The host's changes undo readiness.
			seated, err = true, c.Call(ctx, http.MethodPatch, seat, map[string]bool{"ready": true}, nil)
		case seated:
			return "", &Error{Code: "lobbyLeft", Message: "the lobby has closed, or its host removed this player"}
		default:
			if err = c.Call(ctx, http.MethodPost, seat, nil, nil); err == nil {
				seated = true
				continue
			}
		}
		// Once seated, the next look tells whether a failure mattered.
		if err != nil && (!seated || isSignedOut(err)) {
			return "", err
		}
		if clock.Sleep(ctx, lobbyPollPeriod) != nil {
			return "", ctx.Err()
		}
	}
}

// LeaveLobby gives up the account's seat, if it has one. A seat outlasts its match, and keeps the
// account from the ladder and from other lobbies.
func (c *Client) LeaveLobby(ctx context.Context) error {
	return c.Call(ctx, http.MethodDelete, "/api/lobbies/current", nil, nil)
}

type lobbyState struct{ ID, Match string }

func isSignedOut(err error) bool {
	refusal, refused := errors.AsType[*Error](err)
	return refused && refusal.Status == http.StatusUnauthorized
}

// LiveMatches lists the account's unfinished matches of Moat, newest first, for a program that has
// been restarted.
func (c *Client) LiveMatches(ctx context.Context) (matches []string, err error) {
	var listed []struct{ ID, Game string }
	err = c.Call(ctx, http.MethodGet, "/api/matches?status=live", nil, &listed)
	for _, match := range listed {
		if match.Game == (rts.Rules{}).Name() {
			matches = append(matches, match.ID)
		}
	}
	return matches, err
}
