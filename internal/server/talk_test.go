package server_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/talk"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

func hasLeft(seat int) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Table.Seats[seat].Presence == protocol.Left }
}

func welcomed(t *testing.T, client *servertest.Client, match string) *probetest.Tab {
	t.Helper()
	tab := client.Seat(t, match)
	tab.Await("welcome")
	return tab
}

func reads(text string) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Text == text }
}

// say sends a word, which is also its id, and waits until it comes back.
func say(tab *probetest.Tab, to protocol.Audience, word string) {
	tab.Send(protocol.Request{Type: protocol.Say, ID: word, To: to, Text: word})
	tab.Await("said", reads(word))
}

func refusalOfText(tab *probetest.Tab, to protocol.Audience, text string) string {
	tab.Send(protocol.Request{Type: protocol.Say, ID: "refused", To: to, Text: text})
	return tab.Await("refused").Code
}

// heardUntil gives all that a tab has been sent, up to a word.
func heardUntil(tab *probetest.Tab, word string) string {
	if !slices.ContainsFunc(tab.Seen, reads(word)) {
		tab.Await("said", reads(word))
	}
	var words []string
	for _, message := range tab.Seen {
		if message.Type == "said" {
			words = append(words, message.Text)
		}
	}
	return strings.Join(words, " ")
}

func TestTypedTextReachesOnlyItsAudienceOnceAndEndsWithTheMatch(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		host, north, south, ally := s.Guest(t), s.Account(t, ""), s.Account(t, ""), s.Account(t, "")
		ally.OK(t, "PUT", "/api/blocks/"+string(south.User.ID), nil)
		_, match := observedLobby(t, host, false, north, south, ally)
		tabs := map[*servertest.Client]*probetest.Tab{}
		for _, client := range []*servertest.Client{host, north, south, ally} {
			tabs[client] = welcomed(t, client, match)
			if client != host {
				tabs[client].Send(object{"type": "consent", "watching": "live"})
			}
		}
		tabs[north].Await("table", watched(protocol.Live))
		spectator := welcomed(t, s.Guest(t), match)

		say(tabs[north], protocol.Allies, "plan")
		say(tabs[south], protocol.Allies, "counterplan")
		say(tabs[south], protocol.All, "taunt")
		say(tabs[host], protocol.Observers, "comment")
		tabs[north].Send(protocol.Request{Type: protocol.Say, ID: "plan", To: protocol.All, Text: "plan"})
		for tab, audiences := range map[*probetest.Tab][]protocol.Audience{
			tabs[host]: {protocol.All, protocol.Allies}, tabs[north]: {protocol.Observers}, spectator: {protocol.All, protocol.Observers},
		} {
			for _, to := range audiences {
				if code := refusalOfText(tab, to, "leak"); code != "notAllowed" {
					t.Errorf("a text to %s gave %q", to, code)
				}
			}
		}
		say(tabs[north], protocol.All, "last")
		for client, want := range map[*servertest.Client]string{
			north: "plan taunt last", ally: "plan last", south: "counterplan taunt last", host: "taunt comment last",
		} {
			before := heardUntil(tabs[client], "last")
			tabs[client] = welcomed(t, client, match)
			if after := heardUntil(tabs[client], "last"); before != want || after != want {
				t.Errorf("heard %q, and after reconnecting %q; want %q", before, after, want)
			}
		}
		refusalOfText(spectator, protocol.All, "anyone?")
		if slices.ContainsFunc(spectator.Seen, func(message probe.Message) bool { return message.Type == "said" }) {
			t.Error("a spectator reads the players")
		}
		if export := south.OK(t, "GET", "/api/me/export", nil).Body; !strings.Contains(export, "counterplan") || strings.Contains(export, "comment") {
			t.Errorf("an export holds %.2000s", export)
		}
		resign(tabs[south])
		if kept := must.Get(store.One[int](t.Context(), s.App.DB, `SELECT COUNT(*) FROM match_messages`)); kept != 0 {
			t.Errorf("%d messages outlast the match", kept)
		}
	})
}

func TestAPublicMatchKeepsSetPhrases(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	_, listed := observedLobby(t, s.Guest(t), true, player, s.Guest(t))
	plan := teamsOf(player, s.Guest(t))
	plan.FreeText = true
	for _, match := range []string{listed, mustLaunch(t, s, plan)} {
		if code := refusalOfText(welcomed(t, player, match), protocol.All, "hello"); code != "phrasesOnly" {
			t.Errorf("got %q", code)
		}
	}
}

func TestTypedTextHasLimits(t *testing.T) {
	s := servertest.Start(t)
	player, opponent := s.Guest(t), s.Guest(t)
	_, match := observedLobby(t, s.Guest(t), false, player, opponent)
	tab := welcomed(t, opponent, match)
	for _, text := range []string{" \n\u202e", strings.Repeat("é", talk.MaxText+1)} {
		if code := refusalOfText(tab, protocol.All, text); code != "badText" {
			t.Errorf("%.10q gave %q", text, code)
		}
	}
	longest := strings.Repeat("é", talk.MaxText-2)
	tab.Send(protocol.Request{Type: protocol.Say, ID: "long", To: protocol.All, Text: longest + "\n!\u202e"})
	tab.Await("said", reads(longest+" !"))

	// A new socket has a new allowance of requests, but its player has none of texts.
	for number := range talk.Kept + talk.Burst {
		if number%talk.Burst == 0 {
			s.Clock.Advance(11 * time.Second)
			tab = welcomed(t, player, match)
		}
		say(tab, protocol.All, strconv.Itoa(number))
	}
	s.Clock.Advance(-time.Hour)
	tab = welcomed(t, player, match)
	heard := strings.Fields(heardUntil(tab, strconv.Itoa(talk.Kept+talk.Burst-1)))
	if len(heard) != 2+talk.Kept || heard[0] != longest {
		t.Errorf("after a flood the match keeps %.20q", heard)
	}
	if code := refusalOfText(tab, protocol.All, "more"); code != "tooFast" {
		t.Errorf("a flood gave %q", code)
	}
}
