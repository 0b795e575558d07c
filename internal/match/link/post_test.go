package link

import (
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/bus/bustest"
)

func TestWhatIsForTheProcessItselfNeedsNoBus(t *testing.T) {
	conn := bustest.Start(t).Conn()
	post := &Post{conn: conn, self: "both"}
	var commands []string
	var payloads [][]byte
	stop := must.Get(post.OnCommand(func(command *Command) { commands = append(commands, command.Match) }))
	post.OnOwnPiece(func(_ Header, piece []byte) {
		must.Succeed(t, ReadFrames(piece, func(frame Frame) { payloads = append(payloads, frame.Payload) }))
	})
	conn.Close()
	for _, to := range []string{"both", "other", "both"} {
		post.Command(to, Command{Match: to})
	}
	stop()
	post.Command("both", Command{Match: "too late"})
	sender := post.Sender("both", "match", 1)
	for _, text := range []string{"first", "later"} {
		sender.Add(Frame{Payload: []byte(text)})
		sender.Flush()
	}
	if len(commands) != 2 || len(payloads) != 2 || string(payloads[0]) != "first" || string(payloads[1]) != "later" {
		t.Errorf("the node got %q, and the hub %q", commands, payloads)
	}
}

func TestBurstsKeepTheOrderOfPacketsAndNews(t *testing.T) {
	const packets = 50
	conn, arrived := bustest.Start(t).Conn(), make(chan *nats.Msg, 2*packets+1)
	must.Get(conn.ChanSubscribe(PacketSubject("hub"), arrived))
	must.Get(conn.ChanSubscribe(NewsSubject, arrived))
	post := &Post{conn: conn, self: "node"}
	sender := post.Sender("hub", "match", 1)
	for sent := 1; sent <= 2*packets; sent++ {
		sender.Add(Frame{Kind: Alive})
		if sender.Flush(); sent == packets {
			post.News(News{Match: "match"})
		}
	}
	for serial, news := 0, false; serial < 2*packets; {
		select {
		case message := <-arrived:
			if message.Subject == NewsSubject {
				news = true
				continue
			}
			serial++
			if header, _, _ := ReadPiece(message.Data); header.Serial != serial || news != (serial > packets) {
				t.Fatalf("packet %d came in place %d, and news before it is %v", header.Serial, serial, news)
			}
		case <-time.After(time.Minute):
			t.Fatalf("only %d packets came", serial)
		}
	}
}
