package server_test

import (
	"strings"
	"testing"
)

// asPage turns a call on an API's resource into one on its page.
func asPage(prepare func(*testing.T, scene) call, resource string) func(*testing.T, scene) call {
	return func(t *testing.T, s scene) call {
		return call{Path: strings.Replace(prepare(t, s).Path, resource, "/matches/", 1)}
	}
}

var _ = allow(map[string]accessRule{
	"GET /matches/{id}":           {everyone, asPage(onMatch(""), "/api/matches/")},
	"GET /matches/{id}/replay":    {everyone, asPage(onUpload("/replay", nil), "/api/replays/")},
	"GET /replays":                {everyone, nil},
	"GET /tutorial":               {everyone, nil},
	"POST /api/tutorial/{lesson}": {players, at("/api/tutorial/gather")},
})
