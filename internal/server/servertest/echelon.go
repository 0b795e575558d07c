package servertest

import (
	"testing"

	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/echelon"
)

// DraftPath is the API's address of a draft.
func DraftPath(id string) string { return "/api/echelon/drafts/" + id }

// DraftLobby opens a lobby in which each person has taken a team of the pack. It is live if there are guests.
func DraftLobby(tb testing.TB, pack string, host *Client, guests ...*Client) (id string) {
	tb.Helper()
	lobby := Ask[echelon.Lobby](tb, host, "POST", "/api/echelon/drafts", map[string]any{"pack": pack, "live": len(guests) > 0})
	for i, person := range append([]*Client{host}, guests...) {
		person.OK(tb, "POST", DraftPath(lobby.ID)+"/members", nil)
		person.OK(tb, "PUT", DraftPath(lobby.ID)+"/team", map[string]any{"team": lobby.Teams[i].ID})
	}
	return lobby.ID
}

// Career plays a whole draft, with everyone's staff picking, and gives the id of its career.
func Career(tb testing.TB, pack string, host *Client, guests ...*Client) (id string) {
	tb.Helper()
	id = DraftLobby(tb, pack, host, guests...)
	host.OK(tb, "POST", DraftPath(id)+"/launch", nil)
	var tab *probetest.Tab
	for _, person := range append([]*Client{host}, guests...) {
		tab = person.Seat(tb, id)
		tab.Await("view")
		tab.Commit(map[string]any{"do": "staff_finish"})
	}
	tab.Await("end")
	return id
}
