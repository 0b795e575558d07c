package echelon_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

type (
	client = servertest.Client
	object = map[string]any
)

var pathOf = servertest.DraftPath

func create(t *testing.T, host *client, pack string, live bool) echelon.Lobby {
	t.Helper()
	return servertest.Ask[echelon.Lobby](t, host, "POST", "/api/echelon/drafts", object{"pack": pack, "live": live})
}

func founding(code string, titles ...string) object {
	template := []string{"{1}", "{1} {2}", "{1} {2} {3}"}[len(titles)-1]
	return object{
		"division": "elite", "focus": "gc", "titles": titles, "template": template, "code": code,
		"colours": []string{"#000000", "#ffffff"}, "country": "FR",
	}
}

// putFirst gives the body that moves teams to the head of the first group.
func putFirst(lobby echelon.Lobby, first ...string) object {
	ids := append([]string{}, first...)
	for _, team := range lobby.Groups[0] {
		if id := lobby.Teams[team].ID; !slices.Contains(first, id) {
			ids = append(ids, id)
		}
	}
	return object{"groups": [][]string{ids}}
}

func viewOf(t *testing.T, message probe.Message) (view draft.View) {
	t.Helper()
	must.Succeed(t, json.Unmarshal(message.View, &view))
	return view
}
