package servertest

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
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

// ShortCareer makes a career of one division and two races. Whatever its seed, nobody is relegated, and its people have money to spare.
func (s *Server) ShortCareer(tb testing.TB, host *Client, guests ...*Client) (id string) {
	tb.Helper()
	const teams, riders, riches = 6, 150, 10
	short := generate.Default().Canonical()
	short.Name, short.Riders = "Short seasons", short.Riders[:riders]
	short.Teams = slices.DeleteFunc(short.Teams, func(team pack.Team) bool { return team.Division != pack.Elite })[:teams]
	short.Races = slices.DeleteFunc(short.Races, func(race pack.Race) bool { return !race.OpenTo(pack.Elite) || len(race.Stages) > 1 })[:2]
	for i := range short.Riders {
		short.Riders[i].Team = ""
	}
	for i := range 1 + len(guests) {
		short.Teams[i].Budget *= riches
	}
	return Career(tb, must.Get(s.App.Catalogue.Add(tb.Context(), host.User.ID, short)).Key, host, guests...)
}
