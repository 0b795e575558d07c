package echelon_test

import (
	"encoding/json"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

type (
	client = servertest.Client
	object = map[string]any
)

var pathOf = servertest.DraftPath

func onEachDatabase(t *testing.T, test func(*testing.T, *servertest.Server)) {
	t.Run("sqlite", func(t *testing.T) { test(t, servertest.Start(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, servertest.Start(t, "--database", storetest.PostgresURL(t))) })
}

func ask[Reply any](t *testing.T, c *client, method, path string, body any) (reply Reply) {
	t.Helper()
	c.OK(t, method, path, body).Into(t, &reply)
	return reply
}

func create(t *testing.T, host *client, pack string, live bool) echelon.Lobby {
	t.Helper()
	return ask[echelon.Lobby](t, host, "POST", "/api/echelon/drafts", object{"pack": pack, "live": live})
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
	placed := map[string]bool{}
	for _, id := range first {
		placed[id] = true
	}
	for _, team := range lobby.Groups[0] {
		if id := lobby.Teams[team].ID; !placed[id] {
			ids = append(ids, id)
		}
	}
	return object{"groups": [][]string{ids}}
}

func viewOf(t *testing.T, message probe.Message) (view draft.View) {
	t.Helper()
	if err := json.Unmarshal(message.View, &view); err != nil {
		t.Fatal(err)
	}
	return view
}
