package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

var _ = allow(map[string]accessRule{
	"GET /api/online": {players, nil},
	"GET /api/live":   {players, nil},

	"GET /friends":             {accounts, nil},
	"GET /api/friends":         {accounts, nil},
	"POST /api/friends":        {accounts, aboutSomeone},
	"POST /api/challenges":     {accounts, aboutSomeone},
	"DELETE /api/friends/{id}": {accounts, on(newAccount, nil)},
	"PUT /api/blocks/{id}":     {accounts, on(newAccount, nil)},
	"DELETE /api/blocks/{id}":  {accounts, on(newAccount, nil)},
	"POST /api/invitations": {owner, func(t *testing.T, s scene) call {
		return call{Body: map[string]any{"kind": "party", "id": friendOfOwner(t, s).User.ID}}
	}},
	"POST /api/invitations/{id}/accept": {owner, on(invitationToOwner, nil)},
	"DELETE /api/invitations/{id}":      {owner, on(invitationToOwner, nil)},

	"GET /lobbies":                              {everyone, nil},
	"GET /lobbies/current":                      {everyone, nil},
	"GET /lobbies/{id}":                         {everyone, on(ownersLobby, nil)},
	"GET /api/lobbies":                          {everyone, nil},
	"GET /api/lobbies/{id}":                     {everyone, on(ownersLobby, nil)},
	"POST /api/lobbies":                         {players, with(`{"sides": 2}`)},
	"DELETE /api/lobbies/current":               {players, nil},
	"POST /api/lobbies/{id}/seat":               {players, on(ownersLobby, nil)},
	"POST /api/lobbies/{id}/observers":          {players, on(ownersLobby, nil)},
	"PUT /api/lobbies/{id}/observers":           {owner, on(joinedLobby, `{"allowed": false}`)},
	"PATCH /api/lobbies/{id}/seat":              {owner, on(ownersLobby, `{"ready": true}`)},
	"POST /api/lobbies/{id}/messages":           {owner, on(ownersLobby, `{"phrase": "hello"}`)},
	"PUT /api/lobbies/{id}/options":             {owner, on(joinedLobby, `{"sides": 5}`)},
	"PATCH /api/lobbies/{id}/sides/{side}":      {owner, on(joinedLobby, `{"bot": "easy"}`, 3)},
	"POST /api/lobbies/{id}/bots":               {owner, on(joinedLobby, `{"bot": "easy"}`)},
	"DELETE /api/lobbies/{id}/members/{player}": {owner, aboutLobbyMember},
	"PUT /api/lobbies/{id}/host/{player}":       {owner, aboutLobbyMember},
	"POST /api/lobbies/{id}/match":              {owner, on(joinedLobby, nil)},

	"GET /ranked":          {everyone, nil},
	"GET /api/queues":      {everyone, nil},
	"POST /api/search":     {accounts, with(`{"mode": "4v4"}`)},
	"DELETE /api/search":   {accounts, nil},
	"PUT /api/search/race": {accounts, with(`{"race": "elves"}`)},
	"POST /api/search/confirm": {owner, func(t *testing.T, s scene) call {
		for _, player := range []*servertest.Client{s.Owner, s.Account(t, "")} {
			player.OK(t, "POST", "/api/search", `{"mode": "1v1"}`)
		}
		must.Succeed(t, s.App.Online.Upkeep(t.Context()))
		return call{}
	}},
	"DELETE /api/party":              {accounts, nil},
	"DELETE /api/party/members/{id}": {owner, on(memberOfOwnersParty, nil)},
	"PUT /api/party/leader/{id}":     {owner, on(memberOfOwnersParty, nil)},
	"POST /api/party/messages": {owner, func(t *testing.T, s scene) call {
		memberOfOwnersParty(t, s)
		return call{Body: `{"text": "hello"}`}
	}},

	"GET /ladder":                          {everyone, nil},
	"GET /ladder/calculator":               {everyone, nil},
	"GET /api/ratings/forecast":            {everyone, nil},
	"GET /api/leaderboards/{mode}":         {everyone, at("2v2")},
	"GET /api/matches/{id}/ratings":        {everyone, at("unrated")},
	"GET /api/players/{id}/ratings":        {everyone, on(ownersAccount, nil)},
	"GET /api/players/{id}/ratings/{mode}": {everyone, on(ownersAccount, nil, "1v1")},
})

func newAccount(t *testing.T, s scene) string { return string(s.Account(t, "").User.ID) }

func aboutSomeone(t *testing.T, s scene) call { return call{Body: object{"id": newAccount(t, s)}} }

func friendOfOwner(t *testing.T, s scene) *servertest.Client {
	friend := s.Account(t, "")
	friend.OK(t, "POST", "/api/friends", map[string]any{"id": s.Owner.User.ID})
	s.Owner.OK(t, "POST", "/api/friends", map[string]any{"id": friend.User.ID})
	return friend
}

func inviteToParty(t *testing.T, from, to *servertest.Client) (id string) {
	from.OK(t, "POST", "/api/invitations", map[string]any{"kind": "party", "id": to.User.ID})
	return read[online.State](t, to, "/api/online").Invitations[0].ID
}

func invitationToOwner(t *testing.T, s scene) string {
	return inviteToParty(t, friendOfOwner(t, s), s.Owner)
}

func memberOfOwnersParty(t *testing.T, s scene) string {
	member := friendOfOwner(t, s)
	member.OK(t, "POST", "/api/invitations/"+inviteToParty(t, s.Owner, member)+"/accept", nil)
	return string(member.User.ID)
}

func ownersLobby(t *testing.T, s scene) string {
	return s.Owner.Create(t, "/api/lobbies", `{"sides": 4, "size": 32}`)
}

// lobbyWith seats the caller and a guest in the owner's lobby, so that only hosting sets the owner apart.
func lobbyWith(t *testing.T, s scene, guest *servertest.Client) string {
	id := ownersLobby(t, s)
	for _, member := range []*servertest.Client{guest, s.Caller} {
		if member.User.ID != "" {
			member.OK(t, "POST", "/api/lobbies/"+id+"/seat", nil)
			member.OK(t, "PATCH", "/api/lobbies/"+id+"/seat", `{"ready": true}`)
		}
	}
	return id
}

func joinedLobby(t *testing.T, s scene) string { return lobbyWith(t, s, s.Guest(t)) }

func aboutLobbyMember(t *testing.T, s scene) call {
	member := s.Guest(t)
	return call{Params: []any{lobbyWith(t, s, member), member.User.ID}}
}
