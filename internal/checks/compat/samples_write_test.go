package compat_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/compat"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/packtest"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

// club is a server on which a little of everything is done, and the samples taken from it.
type club struct {
	*testing.T
	*servertest.Server
	expectations
	folder   string
	ada, bea *servertest.Client
	// paths are those whose replies will be expected.
	paths []string
}

func TestWriteSamples(t *testing.T) {
	folder, freezing := compat.Freezing()
	if !freezing {
		t.Skip("scripts/freeze runs it")
	}
	if _, err := os.Stat(filepath.Join(folder, "expected.json")); err == nil {
		t.Fatalf("%s is already frozen", folder)
	}
	c := &club{T: t, Server: servertest.Start(t, "--countdown=0s", "--style-after=0s", "--rest-after=100ms"), folder: folder}
	c.Replies, c.Views, c.Years = map[string]json.RawMessage{}, map[string]json.RawMessage{}, &laterYears{}
	c.ada, c.bea = c.Account(t, "Ada"), c.Account(t, "Béa")
	must.Get(c.App.Accounts.SetAdmin(t.Context(), c.ada.User.ID, true))
	c.Token = c.bea.NewToken(t, "bot")

	c.tune()
	c.playRanked()
	c.socialise()
	c.Clock.Advance(time.Hour) // so that no reply says who is online
	c.playCareer()
	c.leaveMarketOpen()
	c.leaveStageRunning()
	c.leaveDraftRunning()
	c.leaveMatchRunning()
	c.leaveFinalPaused()
	c.moderate()
	c.noteFiles()

	for _, path := range append(c.paths, "/api/me", "/api/matches", "/api/replays?mine=true", "/api/friends", "/api/me/tokens") {
		c.Replies[path] = json.RawMessage(c.ada.OK(t, "GET", path, nil).Body)
	}
	c.Moment = c.Clock.Now()
	c.saveServer()
	c.Years.Finish = finishStage(t, c.ada, c.Years.Tour, c.Years.Stage)
	c.save("expected.json", must.Get(json.Marshal(c.expectations)))
}

// noteFiles records what the replay of a program says, and which maps some codes name.
func (c *club) noteFiles() {
	c.Notes, c.Lands = notesIn(c.folder), map[string]uint32{}
	if len(c.Notes) == 0 {
		c.Fatal("the program left no note")
	}
	for _, drawn := range servertest.Ask[[]struct{ Code string }](c, c.ada, "GET", "/api/moat/maps?size=64", nil) {
		c.Lands[drawn.Code] = landOf(drawn.Code)
	}
}

func (c *club) save(name string, content []byte) {
	must.Succeed(c, os.WriteFile(filepath.Join(c.folder, name), content, 0o644))
}

func (c *club) download(name, path string) { c.save(name, []byte(c.ada.OK(c, "GET", path, nil).Body)) }
func (c *club) remember(paths ...string)   { c.paths = append(c.paths, paths...) }

func (c *club) tune() {
	c.ada.OK(c, "POST", "/api/admin/tunings", object{"name": "sturdy", "note": "Melee lasts longer.", "values": object{"melee.hp": 150}})
	c.ada.OK(c, "POST", "/api/admin/tunings/3/activation", nil)
	c.download("tuning.toml", "/api/tunings/3/file")
	c.remember("/api/tunings/0")
}

func (c *club) playRanked() {
	state := func() online.State { return servertest.Ask[online.State](c, c.ada, "GET", "/api/online", nil) }
	both := func(path string, body any) {
		c.ada.OK(c, "POST", path, body)
		c.bea.OK(c, "POST", path, body)
	}
	both("/api/search", object{"mode": "1v1"})
	probetest.Eventually(c, "a pairing", func() bool { return state().Search.Proposal != nil })
	both("/api/search/confirm", nil)
	id := state().Match
	winner, loser := c.ada.Seat(c, id), c.bea.Seat(c, id)
	loser.Await("view", pastTick(2))
	loser.Ask(protocol.Resign)
	winner.Await("end")

	c.bea.OK(c, "POST", "/api/matches/"+id+"/praise", object{"to": c.ada.User.ID, "name": "fairPlay"})
	c.bea.OK(c, "POST", "/api/reports", object{"text": "A worker walked the long way round.", "match": id, "tick": 1})
	upload := c.ada.Create(c, "/api/replays", c.ada.OK(c, "GET", "/api/replays/"+id+"/file", nil).Body)
	profile := "/api/players/" + string(c.ada.User.ID)
	c.remember("/api/matches/"+id+"/result", "/api/replays/"+upload, "/api/replays/"+id+"/report",
		profile, profile+"/matches", profile+"/ratings", "/api/admin/reports")
}

func (c *club) socialise() {
	c.ada.OK(c, "POST", "/api/friends", object{"name": c.bea.User.Name})
	c.bea.OK(c, "POST", "/api/friends", object{"id": c.ada.User.ID})
	c.ada.OK(c, "PUT", "/api/blocks/"+string(c.Account(c, "Cy").User.ID), nil)
	c.ada.OK(c, "POST", "/api/me/tokens", object{"label": "metrics"})
	must.Get(c.App.Accounts.NewSignupLink(c.Context(), 5, 30))
	c.remember("/api/admin/invitations")
}

// smallPack is the start of the default one.
func smallPack() *pack.Pack {
	p := *generate.Default()
	elite := slices.DeleteFunc(slices.Clone(p.Teams), func(team pack.Team) bool { return team.Division != pack.Elite })
	p.ID, p.Name, p.Teams, p.Riders = "sample", "Sample", elite[:4], slices.Clone(p.Riders[:60])
	p.Rounds = [pack.DivisionCount]pack.Rounds{pack.Elite: {Default: 10, Min: 8, Max: 12}}
	for i := range p.Riders {
		p.Riders[i].Team = ""
	}
	p.Races = slices.DeleteFunc(slices.Clone(p.Races), func(race pack.Race) bool { return !race.OpenTo(pack.Elite) })[:6]
	for i := range p.Races {
		p.Races[i].Divisions, p.Races[i].Places = []pack.Division{pack.Elite}, len(p.Teams)
	}
	return &p
}

func (c *club) uploadPack(owner *servertest.Client) (key string) {
	form, kind := packtest.Form(c, "", sheet.File{Name: "pack.zip", Data: must.Get(packfile.Zip(smallPack()))})
	owner.Header.Set("Content-Type", kind)
	defer owner.Header.Del("Content-Type")
	return servertest.Ask[struct{ Key string }](c, owner, "POST", "/api/packs", form).Key
}

func (c *club) playCareer() {
	c.Pack, c.Fingerprint = c.uploadPack(c.ada), smallPack().Fingerprint()
	c.download("pack.zip", "/api/packs/"+c.Pack+"/file")
	c.download("pack.xlsx", "/api/packs/"+c.Pack+"/file?format=xlsx")

	c.Career = servertest.DraftPath(servertest.Career(c, c.Pack, c.ada))
	for race := range 3 {
		c.ada.OK(c, "POST", c.Career+"/season/pace", object{"race": race, "pace": "race"})
	}
	c.keepCareer("career.echelon", c.Career, careerParts)
}

func (c *club) keepCareer(file, career string, parts []string) {
	c.download(file, career+"/file")
	for _, part := range parts {
		c.remember(career + part)
	}
}

func (c *club) leaveDraftRunning() {
	c.Draft = servertest.DraftLobby(c, c.uploadPack(c.bea), c.bea)
	c.bea.OK(c, "POST", servertest.DraftPath(c.Draft)+"/launch", nil)
	tab := c.bea.Seat(c, c.Draft)
	tab.Await("view")
	tab.Commit(object{"do": "queue", "riders": []int{7, 8, 9}})
	tab.Commit(object{"do": "advance"})
	tab.Close()
	c.Views[c.Draft] = c.bea.Seat(c, c.Draft).Await("view").View
}

// leaveMatchRunning lets a match rest once, so that its journal has a snapshot and entries after it.
func (c *club) leaveMatchRunning() {
	c.Match = c.bea.Create(c, "/api/moat/matches", object{"size": 48, "opponents": []object{{"bot": "easy"}}})
	book := must.Get(journal.Open(c.Context(), c.App.Bus)).Of(c.Match)
	play := func(speed float64, ticks int) {
		tab := c.bea.Seat(c, c.Match)
		view := decode[rts.View](tab.Await("view").View)
		tab.Ask(protocol.Resume)
		tab.Send(protocol.Request{Type: protocol.SetSpeed, Speed: speed})
		tab.Await("view", pastTick(int(view.Tick)+1))
		order := rts.Order{Do: rts.Move, To: new(view.Opening.Home.Add(rts.Cell{X: 4, Y: ticks % 7}))}
		for _, entity := range view.Entities {
			order.Units = append(order.Units, entity.ID)
		}
		tab.Commit(order)
		tab.Await("view", pastTick(int(view.Tick)+ticks))
		tab.Ask(protocol.Pause)
		tab.AwaitStatus(protocol.StatusPaused)
		if speed > 1 {
			tab.Close()
			probetest.Eventually(c, "the match to rest", func() bool { return must.Get(book.Last(c.Context())).Status == journal.Resting })
		}
	}
	play(32, 1200)
	play(1, 15)
	c.Views[c.Match] = c.bea.Seat(c, c.Match).Await("view").View
	contents := must.Get(book.Read(c.Context(), must.Get(book.Last(c.Context()))))
	c.Entries = len(contents.Entries)
	if c.Entries < 3 {
		c.Fatalf("only %d entries follow the snapshot", c.Entries)
	}
	c.save("match.journal", contents.Encode())
}

// saveServer copies the folder while the server runs, so that the copy is what a crash leaves.
func (c *club) saveServer() {
	var backup, folder bytes.Buffer
	data, copied := c.App.Config.Data, c.TempDir()
	archive := zip.NewWriter(&folder)
	must.Succeed(c, errors.Join(
		server.Stores{Storage: c.App.Config.Storage}.Backup(c.Context(), &backup),
		os.Remove(filepath.Join(data, "control.sock")), os.CopyFS(copied, os.DirFS(data)),
		archive.AddFS(os.DirFS(copied)), archive.Close(),
	))
	c.save("backup.zip", backup.Bytes())
	c.save("data.zip", folder.Bytes())
}
