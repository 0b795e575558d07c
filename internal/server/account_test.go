package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

func login(name string) object { return object{"name": name, "password": accounttest.Password} }

func TestAGuestKeepsEverythingInAnAccountThenErasesIt(t *testing.T) {
	s := servertest.Start(t)
	home, away := s.Stranger(), s.Stranger()
	guest := servertest.Ask[account.User](t, home, "POST", "/api/guests", nil)
	same := servertest.Ask[account.User](t, home, "POST", "/api/guests", nil)
	match := playBots(t, home, object{"size": 32, "tile": 1})
	if cookie := home.OK(t, "POST", "/api/accounts", login("Zoé")).Header.Get("Set-Cookie"); same != guest || !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
		t.Errorf("%+v became %+v, with the cookie %s", guest, same, cookie)
	}

	away.OK(t, "POST", "/api/session", login("ZOE\u0301"))
	if !strings.Contains(away.OK(t, "GET", "/", nil).Body, "/matches/"+match) {
		t.Error("another browser is not offered the guest's match")
	}
	away.OK(t, "POST", "/api/me/tokens", object{"label": "my bot"})
	export := away.OK(t, "GET", "/api/me/export", nil).Body
	for text, wanted := range map[string]bool{match: true, "my bot": true, "Zoé": true, "argon2": false, "rejeu_": false} {
		if strings.Contains(export, text) != wanted {
			t.Errorf("%q in the export: %v", text, !wanted)
		}
	}

	away.Refused(t, "wrongPassword", "DELETE", "/api/me", object{})
	away.OK(t, "DELETE", "/api/me", object{"password": accounttest.Password})
	home.Refused(t, "signInRequired", "GET", "/api/me", nil)
	columns, err := store.All[struct{ Table, Column string }](t.Context(), s.App.DB,
		`SELECT t.name AS "table", c.name AS "column" FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.type = 'TEXT'`)
	if err != nil || len(columns) == 0 {
		t.Fatal(err)
	}
	for _, c := range columns {
		traces, err := store.One[int](t.Context(), s.App.DB,
			`SELECT COUNT(*) FROM `+c.Table+` WHERE instr("`+c.Column+`", $1) OR instr("`+c.Column+`", $2) OR instr("`+c.Column+`", 'Zoé')`, guest.ID, guest.Name)
		if err != nil || traces > 0 {
			t.Errorf("%s.%s keeps %d traces (%v)", c.Table, c.Column, traces, err)
		}
	}
}

func TestATokenPlaysUntilItsOwnerIsBanned(t *testing.T) {
	s := servertest.Start(t)
	author, program := s.Account(t, ""), s.Stranger()
	program.Header.Set("Authorization", "Bearer wrong")
	program.Refused(t, "badCredential", "GET", "/api/world", nil)
	program.Header.Set("Authorization", "Bearer "+author.NewToken(t, "bot"))
	program.Refused(t, "tokenByToken", "POST", "/api/me/tokens", object{"label": "heir"})
	socket := program.Dial(t, "/api/matches/"+playBots(t, program, object{"size": 32})+"/socket")

	admin := s.Admin(t)
	admin.Refused(t, "resetAdmin", "POST", "/api/admin/players/"+string(s.Admin(t).User.ID)+"/password", nil)
	admin.OK(t, "PUT", "/api/admin/players/"+string(author.User.ID)+"/ban", nil)
	program.Refused(t, "banned", "GET", "/api/me", nil)
	s.Clock.Advance(httpd.SocketRecheck)
	var err error
	for err == nil {
		if _, _, err = socket.Read(t.Context()); err == nil {
			_ = socket.Write(t.Context(), websocket.MessageText, []byte(`{"type":"ping"}`)) // silence would also close it
			time.Sleep(50 * time.Millisecond)
		}
	}
	if websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
		t.Errorf("the socket ended with %v", err)
	}
}

func TestGuessingAndFloodingAreLimited(t *testing.T) {
	s := servertest.Start(t)
	victim := s.Account(t, "Ada")
	for _, flood := range []struct {
		path string
		body object
	}{{"/api/session", object{"name": "Ada", "password": "guess"}}, {"/api/accounts", login("Ada")}, {"/api/guests", object{}}} {
		var reply servertest.Reply
		tries := 0
		for ; reply.Code != "rateLimited" && tries < 200; tries++ {
			reply = s.Stranger().Do(t, "POST", flood.path, flood.body)
		}
		if tries < 40 || tries == 200 || reply.Header.Get("Retry-After") == "" {
			t.Errorf("%s took %d tries", flood.path, tries)
		}
	}
	victim.OK(t, "GET", "/account", nil)
	s.Clock.Advance(time.Minute)
	s.Stranger().OK(t, "POST", "/api/session", login("Ada"))
}

func TestSigningInLeadsNowhereElse(t *testing.T) {
	s := servertest.Start(t)
	player := s.Account(t, "")
	for next, want := range map[string]string{
		"%2Fworld%2F3%3Fa%3Db": "/world/3?a=b", "": "/", "//elsewhere.example": "/", "https://elsewhere.example": "/",
		"/%5Celsewhere.example": "/", "/%09/elsewhere.example": "/", "/.//elsewhere.example": "/",
	} {
		if got := player.Do(t, "GET", "/signin?next="+next, nil).Header.Get("Location"); got != want {
			t.Errorf("next=%s leads to %q", next, got)
		}
	}
	for path, want := range map[string]string{"/account": "/welcome?next=%2Faccount", "/admin": "/signin?next=%2Fadmin"} {
		if got := s.Stranger().Do(t, "GET", path, nil).Header.Get("Location"); got != want {
			t.Errorf("%s leads a stranger to %q", path, got)
		}
	}
}
