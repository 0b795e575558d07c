package server_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/server/servertest"
)

var _ = allow(map[string]accessRule{
	"GET /api/online": {players, nil},
	"GET /api/live":   {players, func(*testing.T, scene) call { return call{Socket: true} }},

	"GET /friends":             {accounts, nil},
	"GET /api/friends":         {accounts, nil},
	"POST /api/friends":        {accounts, aboutSomeone("/api/friends", true)},
	"POST /api/challenges":     {accounts, aboutSomeone("/api/challenges", true)},
	"DELETE /api/friends/{id}": {accounts, aboutSomeone("/api/friends/", false)},
	"PUT /api/blocks/{id}":     {accounts, aboutSomeone("/api/blocks/", false)},
	"DELETE /api/blocks/{id}":  {accounts, aboutSomeone("/api/blocks/", false)},
	"POST /api/invitations": {owner, func(t *testing.T, s scene) call {
		return call{Body: map[string]any{"kind": "party", "id": friendOfOwner(t, s).User.ID}}
	}},
	"POST /api/invitations/{id}/accept": {owner, func(t *testing.T, s scene) call {
		return call{Path: inviteToParty(t, friendOfOwner(t, s), s.Owner) + "/accept"}
	}},
	"DELETE /api/invitations/{id}": {owner, func(t *testing.T, s scene) call {
		return call{Path: inviteToParty(t, friendOfOwner(t, s), s.Owner)}
	}},

	"GET /lobbies":                              {everyone, nil},
	"GET /lobbies/current":                      {everyone, nil},
	"GET /lobbies/{id}":                         {everyone, inOwnersLobby("/lobbies/{id}", nil)},
	"GET /api/lobbies":                          {everyone, nil},
	"GET /api/lobbies/{id}":                     {everyone, inOwnersLobby("/api/lobbies/{id}", nil)},
	"POST /api/lobbies":                         {players, with(`{"sides": 2}`)},
	"DELETE /api/lobbies/current":               {players, nil},
	"POST /api/lobbies/{id}/seat":               {players, inOwnersLobby("/api/lobbies/{id}/seat", nil)},
	"PATCH /api/lobbies/{id}/seat":              {owner, inOwnersLobby("/api/lobbies/{id}/seat", `{"ready": true}`)},
	"POST /api/lobbies/{id}/messages":           {owner, inOwnersLobby("/api/lobbies/{id}/messages", `{"phrase": "hello"}`)},
	"PUT /api/lobbies/{id}/options":             {owner, asLobbyMember("/options", `{"sides": 5}`)},
	"PATCH /api/lobbies/{id}/sides/{side}":      {owner, asLobbyMember("/sides/3", `{"bot": "easy"}`)},
	"POST /api/lobbies/{id}/bots":               {owner, asLobbyMember("/bots", `{"bot": "easy"}`)},
	"DELETE /api/lobbies/{id}/members/{player}": {owner, asLobbyMember("/members/{player}", nil)},
	"PUT /api/lobbies/{id}/host/{player}":       {owner, asLobbyMember("/host/{player}", nil)},
	"POST /api/lobbies/{id}/match":              {owner, asLobbyMember("/match", nil)},

	"GET /ranked":          {everyone, nil},
	"GET /api/queues":      {everyone, nil},
	"POST /api/search":     {accounts, with(`{"mode": "4v4"}`)},
	"DELETE /api/search":   {accounts, nil},
	"PUT /api/search/race": {accounts, with(`{"race": "elves"}`)},
	"POST /api/search/confirm": {owner, func(t *testing.T, s scene) call {
		for _, player := range []*servertest.Client{s.Owner, s.Account(t, "")} {
			player.OK(t, "POST", "/api/search", `{"mode": "1v1"}`)
		}
		if err := s.App.Online.Upkeep(t.Context()); err != nil {
			t.Fatal(err)
		}
		return call{}
	}},
	"DELETE /api/party":              {accounts, nil},
	"DELETE /api/party/members/{id}": {owner, inOwnersParty("/api/party/members/{id}", nil)},
	"PUT /api/party/leader/{id}":     {owner, inOwnersParty("/api/party/leader/{id}", nil)},
	"POST /api/party/messages":       {owner, inOwnersParty("/api/party/messages", `{"text": "hello"}`)},

	"GET /ladder":                   {everyone, nil},
	"GET /ladder/calculator":        {everyone, nil},
	"GET /api/ratings/forecast":     {everyone, nil},
	"GET /api/leaderboards/{mode}":  {everyone, at("/api/leaderboards/2v2")},
	"GET /api/matches/{id}/ratings": {everyone, at("/api/matches/unrated/ratings")},
	"GET /api/players/{id}/ratings": {everyone, func(_ *testing.T, s scene) call {
		return call{Path: "/api/players/" + string(s.Owner.User.ID) + "/ratings"}
	}},
	"GET /api/players/{id}/ratings/{mode}": {everyone, func(_ *testing.T, s scene) call {
		return call{Path: "/api/players/" + string(s.Owner.User.ID) + "/ratings/1v1"}
	}},
})

// aboutSomeone names a new account, in the body or at the end of the path.
func aboutSomeone(path string, inBody bool) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		id := s.Account(t, "").User.ID
		if inBody {
			return call{Path: path, Body: map[string]any{"id": id}}
		}
		return call{Path: path + string(id)}
	}
}

func friendOfOwner(t *testing.T, s scene) *servertest.Client {
	friend := s.Account(t, "")
	friend.OK(t, "POST", "/api/friends", map[string]any{"id": s.Owner.User.ID})
	s.Owner.OK(t, "POST", "/api/friends", map[string]any{"id": friend.User.ID})
	return friend
}

func inviteToParty(t *testing.T, from, to *servertest.Client) (path string) {
	from.OK(t, "POST", "/api/invitations", map[string]any{"kind": "party", "id": to.User.ID})
	var state struct{ Invitations []struct{ ID string } }
	to.OK(t, "GET", "/api/online", nil).Into(t, &state)
	return "/api/invitations/" + state.Invitations[0].ID
}

func inOwnersParty(path string, body any) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		member := friendOfOwner(t, s)
		member.OK(t, "POST", inviteToParty(t, s.Owner, member)+"/accept", nil)
		return call{Path: strings.Replace(path, "{id}", string(member.User.ID), 1), Body: body}
	}
}

func inOwnersLobby(path string, body any) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		var lobby struct{ ID string }
		s.Owner.OK(t, "POST", "/api/lobbies", `{"sides": 4, "size": 32}`).Into(t, &lobby)
		return call{Path: strings.Replace(path, "{id}", lobby.ID, 1), Body: body}
	}
}

// asLobbyMember seats the caller and a guest in the owner's lobby, so that only hosting sets the owner apart.
func asLobbyMember(action string, body any) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		lobby := inOwnersLobby("/api/lobbies/{id}", nil)(t, s).Path
		target := s.Guest(t)
		for _, member := range []*servertest.Client{target, s.Caller} {
			if member.User.ID != "" {
				member.OK(t, "POST", lobby+"/seat", nil)
				member.OK(t, "PATCH", lobby+"/seat", `{"ready": true}`)
			}
		}
		return call{Path: lobby + strings.Replace(action, "{player}", string(target.User.ID), 1), Body: body}
	}
}
