package server_test

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/server/servertest"
)

// organisers are the owner of a tournament, and admins in their place.
const organisers = owner | admin

var _ = allow(map[string]accessRule{
	"GET /tournaments":                   {everyone, nil},
	"GET /tournaments/new":               {accounts, nil},
	"GET /tournaments/{id}":              {everyone, on(ownersTournament, nil)},
	"GET /api/tournaments":               {everyone, nil},
	"POST /api/tournaments":              {accounts, with(`{"name": "Cup", "format": "swiss", "size": 32}`)},
	"GET /api/tournaments/{id}":          {everyone, on(ownersTournament, nil)},
	"GET /api/tournaments/{id}/revision": {everyone, on(ownersTournament, nil)},
	"GET /api/tournaments/{id}/calendar": {everyone, on(ownersTournament, nil)},
	"GET /api/players/{id}/trophies":     {everyone, on(ownersAccount, nil)},

	"POST /api/tournaments/{id}/entry":    {players &^ owner, on(ownersTournament, nil)},
	"DELETE /api/tournaments/{id}/entry":  {owner, on(enteredByOwner(false), nil)},
	"POST /api/tournaments/{id}/check-in": {owner, on(enteredByOwner(false), nil)},
	"POST /api/tournaments/{id}/ready":    {owner, on(enteredByOwner(true), nil)},
	"DELETE /api/tournaments/{id}/ready":  {owner, on(enteredByOwner(true), nil)},

	"DELETE /api/tournaments/{id}":      {organisers, on(ownersTournament, nil)},
	"PUT /api/tournaments/{id}/details": {organisers, on(ownersTournament, `{"name": "Shield"}`)},
	"POST /api/tournaments/{id}/start": {organisers, func(t *testing.T, s scene) call {
		return call{Params: []any{tournamentOf(t, s, s.Owner, s.Guest(t), s.Guest(t))}}
	}},
	"DELETE /api/tournaments/{id}/entrants/{player}": {organisers, func(t *testing.T, s scene) call {
		entrant := s.Guest(t)
		return call{Params: []any{tournamentOf(t, s, s.Owner, entrant), entrant.User.ID}}
	}},
	"POST /api/tournaments/{id}/observers": {organisers, func(t *testing.T, s scene) call {
		return call{Params: []any{ownersTournament(t, s)}, Body: object{"id": newAccount(t, s)}}
	}},
	"DELETE /api/tournaments/{id}/observers/{player}": {organisers, func(t *testing.T, s scene) call {
		id, observer := ownersTournament(t, s), newAccount(t, s)
		s.Owner.OK(t, "POST", "/api/tournaments/"+id+"/observers", object{"id": observer})
		return call{Params: []any{id, observer}}
	}},

	"POST /api/tournaments/{id}/end":                                    {organisers, on(runByOwner(false), nil)},
	"POST /api/tournaments/{id}/rounds/{round}/extension":               {organisers, on(runByOwner(false), `{"minutes": 5}`, 1)},
	"POST /api/tournaments/{id}/rounds/{round}/replay":                  {organisers, on(runByOwner(false), nil, 1)},
	"PUT /api/tournaments/{id}/rounds/{round}/pairings/{slot}/result":   {organisers, on(runByOwner(false), `{"result": "draw"}`, 1, 0)},
	"POST /api/tournaments/{id}/rounds/{round}/pairings/{slot}/replay":  {organisers, on(runByOwner(false), nil, 1, 0)},
	"PUT /api/tournaments/{id}/rounds/{round}/pairings/{slot}/pause":    {organisers, on(runByOwner(true), nil, 1, 0)},
	"DELETE /api/tournaments/{id}/rounds/{round}/pairings/{slot}/pause": {organisers, on(runByOwner(true), nil, 1, 0)},
})

// tournamentOf opens one whose check-in has begun, and whose name is markup.
func tournamentOf(t *testing.T, s scene, organiser *servertest.Client, entrants ...*servertest.Client) string {
	id := organiser.Create(t, "/api/tournaments", object{
		"name": markup, "format": "swiss", "size": 32, "public": true, "starts": s.Clock.Now().Add(time.Hour), "checkInMinutes": 120,
	})
	for _, entrant := range entrants {
		entrant.OK(t, "POST", "/api/tournaments/"+id+"/entry", nil)
	}
	return id
}

func ownersTournament(t *testing.T, s scene) string { return tournamentOf(t, s, s.Owner) }

func enteredByOwner(started bool) func(*testing.T, scene) string {
	return func(t *testing.T, s scene) string {
		organiser := s.Account(t, "")
		id := tournamentOf(t, s, organiser, s.Owner, s.Guest(t))
		if started {
			organiser.OK(t, "POST", "/api/tournaments/"+id+"/start", nil)
		}
		return id
	}
}

func runByOwner(playing bool) func(*testing.T, scene) string {
	return func(t *testing.T, s scene) string {
		entrants := []*servertest.Client{s.Guest(t), s.Guest(t)}
		id := tournamentOf(t, s, s.Owner, entrants...)
		s.Owner.OK(t, "POST", "/api/tournaments/"+id+"/start", nil)
		if playing {
			for _, entrant := range entrants {
				entrant.OK(t, "POST", "/api/tournaments/"+id+"/ready", nil)
			}
		}
		return id
	}
}
