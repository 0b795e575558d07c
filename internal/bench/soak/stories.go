package soak

import (
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

const (
	mapSize     = 96
	playSeconds = 6
	drafts      = "/api/echelon/drafts"
)

var stories = []struct {
	name string
	play func(*visit)
}{
	{"a solo match, then its replay", soloThenReplay},
	{"a draft, then a race", draftThenRace},
	{"a ranked match", ranked},
	{"a solo match left unfinished", soloLeft},
	{"a duel that one player leaves", duelLeftByOne},
	{"a draft left unfinished", draftLeft},
	{"a duel that both leave", duelLeftByBoth},
	{"a look around", lookAround},
}

func (p *person) playBot() string {
	return p.create("/api/moat/matches", object{"size": mapSize, "opponents": []object{{"bot": "normal"}}})
}

func soloThenReplay(v *visit) {
	player := v.guest()
	id := player.playBot()
	seat := player.open(matchSocket(id))
	seat.Send(protocol.Request{Type: protocol.SetSpeed, Speed: 4})
	v.play(playSeconds/2, seat)
	seat.Cut()
	v.play(playSeconds/2, seat)
	seat.close()
	player.open(matchSocket(id)).resign()
	player.get("/matches/"+id+"/result", "/api/replays/"+id+"/file")
	viewer := player.open("/api/replays/" + id + "/socket")
	viewer.Send(protocol.Request{Type: protocol.Seek, Tick: 50})
	viewer.await("playback")
	v.stranger().fallSilent("/api/replays/" + id + "/socket")
}

func soloLeft(v *visit) {
	player := v.guest()
	id := player.playBot()
	seat := player.open(matchSocket(id))
	v.play(playSeconds, seat)
	seat.close()
	player.fallSilent(matchSocket(id))
	player.fallSilent("/api/live")
}

func (v *visit) duel() (id string, host, rival *tab) {
	people := [2]*person{v.guest(), v.guest()}
	lobby := "/api/lobbies/" + people[0].create("/api/lobbies", object{"sides": 2, "size": mapSize, "public": true})
	people[1].call("POST", lobby+"/seat", nil, nil)
	for _, p := range people {
		p.call("PATCH", lobby+"/seat", object{"ready": true, "watching": "delayed"}, nil)
	}
	id = people[0].create(lobby+"/match", nil)
	return id, people[0].open(matchSocket(id)), people[1].open(matchSocket(id))
}

func duelLeftByOne(v *visit) {
	id, host, rival := v.duel()
	v.play(playSeconds, host, rival)
	v.stranger().open(matchSocket(id))
	rival.close()
	host.await("end")
}

func duelLeftByBoth(v *visit) {
	id, host, rival := v.duel()
	v.stranger().fallSilent(matchSocket(id))
	v.play(playSeconds, host, rival)
}

func ranked(v *visit) {
	people := [2]*person{v.member(), v.member()}
	id := v.pair(people)
	winner, loser := people[0].open(matchSocket(id)), people[1].open(matchSocket(id))
	v.play(playSeconds, winner, loser)
	loser.resign()
	people[0].get("/ladder", "/api/me/export")
}

func (v *visit) pair(people [2]*person) (match string) {
	v.queueing.Lock()
	defer v.queueing.Unlock()
	var state struct {
		Search struct{ Proposal any }
		Match  string
	}
	for _, p := range people {
		p.call("POST", "/api/search", object{"mode": "1v1"}, nil)
	}
	v.until("a pairing", func() bool { people[0].call("GET", "/api/online", nil, &state); return state.Search.Proposal != nil })
	for _, p := range people {
		p.call("POST", "/api/search/confirm", nil, nil)
	}
	v.until("a ranked match", func() bool { people[0].call("GET", "/api/online", nil, &state); return state.Match != "" })
	return state.Match
}

func (p *person) startDraft() (id string, seat *tab) {
	var lobby struct {
		ID    string
		Teams [1]struct{ ID string }
	}
	p.call("POST", drafts, object{"pack": "default"}, &lobby)
	p.call("PUT", drafts+"/"+lobby.ID+"/team", object{"team": lobby.Teams[0].ID}, nil)
	p.call("POST", drafts+"/"+lobby.ID+"/launch", nil, nil)
	p.get(drafts + "/" + lobby.ID + "/room")
	return lobby.ID, p.open(matchSocket(lobby.ID))
}

func draftThenRace(v *visit) {
	player := v.guest()
	id, seat := player.startDraft()
	seat.give(object{"do": "staff_finish"})
	seat.await("end")
	player.get(drafts+"/"+id+"/career", "/echelon/"+id+"/season")
	player.call("POST", drafts+"/"+id+"/season/pace", object{"race": 0, "pace": "race"}, nil)
	player.get(drafts + "/" + id + "/file")
}

func draftLeft(v *visit) {
	_, seat := v.guest().startDraft()
	seat.give(object{"do": "advance"})
	seat.await("ack")
}

func lookAround(v *visit) {
	visitor := v.stranger()
	for _, page := range []string{"/", "/ladder", "/lobbies", "/replays", "/world", "/manual", "/echelon", "/api/live-matches"} {
		visitor.get(page)
		v.ok(clock.Sleep(v.ctx, time.Second/4))
	}
}
