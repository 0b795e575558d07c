package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rejeu": main})
}

// TestScripts runs the program as a user would. Each file of testdata/script is one session.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "build-unfenced FILE" builds the program in which a deposed node may write.
			"build-unfenced": func(script *testscript.TestScript, _ bool, args []string) {
				output, err := exec.CommandContext(t.Context(), "go", "build", "-tags", "unfenced", "-o", script.MkAbs(args[0]), ".").CombinedOutput()
				script.Logf("%s", output)
				script.Check(err)
			},
			// "server-with-bot" starts a server, and gives "bot run" its address, a bot account's token and a lobby.
			"server-with-bot": func(script *testscript.TestScript, _ bool, _ []string) {
				s := servertest.Start(t, "--countdown=0s")
				author := s.Account(t, "author")
				author.OK(t, "PUT", "/api/me/bot", map[string]bool{"bot": true})
				script.Setenv("LOBBY", s.Account(t, "host").Create(t, "/api/lobbies", map[string]int{"sides": 2}))
				script.Setenv("REJEU_SERVER", s.URL)
				script.Setenv("REJEU_TOKEN", author.NewToken(t, "bot"))
			},
			// "hosted DIR NAME" makes a data folder in which one account was created.
			"hosted": func(script *testscript.TestScript, _ bool, args []string) {
				storage := server.Storage{Data: script.MkAbs(args[0])}
				script.Check(os.MkdirAll(storage.Data, 0o700))
				db, err := store.Open(t.Context(), storage.Location())
				script.Check(err)
				defer db.Close()
				script.Check(tuning.Store{DB: db, Clock: clock.System}.Install(t.Context()))
				_, err = account.NewService(db, clock.System, account.TestCost).Register(t.Context(), "", args[1], "correct horse")
				script.Check(err)
			},
		},
	})
}
