package link

import (
	"bytes"
	"context"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/bus/bustest"
)

func TestALargePacketIsWholeOrKnownToBeLost(t *testing.T) {
	conn := bustest.Start(t).Conn()
	pieces := must.Get(conn.SubscribeSync(PacketSubject("hub")))
	const piecesEach = 3
	payload := bytes.Repeat([]byte("view"), (piecesEach-1)*pieceBytes/4)
	sender := (&Post{conn: conn, self: "node"}).Sender("hub", "match", 1)
	var receiver Receiver
	for _, lost := range []int{-1, 0, 1, 2, -1} {
		sender.Add(Frame{Kind: FullView, Sockets: []SocketID{7}, Payload: payload})
		sender.Flush()
		whole, gaps, serial := 0, 0, receiver.serial
		for i := range piecesEach {
			message := must.Get(pieces.NextMsg(time.Minute))
			if header, piece, _ := ReadPiece(message.Data); i != lost {
				packet, gap := receiver.Take(header, piece)
				if gap {
					gaps++
				}
				_ = ReadFrames(packet, func(frame Frame) {
					if whole++; !bytes.Equal(frame.Payload, payload) {
						t.Errorf("losing piece %d gave a damaged frame", lost)
					}
				})
			}
		}
		// The loss of a last piece shows only with the next packet.
		wantGap := lost == 0 || lost == 1 || serial%piecesEach != 0
		if (whole == 1) != (lost < 0) || (gaps > 0) != wantGap {
			t.Errorf("losing piece %d gave %d frames and %d gaps", lost, whole, gaps)
		}
	}
}

func TestOnlyAProcessThatHearsItselfSuspects(t *testing.T) {
	server := bustest.Serve(t)
	beating, _ := NewRoster(bustest.Connect(t, server), "beating")
	silent, _ := NewRoster(bustest.Connect(t, server), "silent")
	silent.Offer(func() Load { return Load{} })
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	probetest.Eventually(t, "the node is heard", func() bool { silent.Beat(); found, _ := beating.Room(); return found })
	go func() { _ = beating.Run(ctx) }()
	probetest.Eventually(t, "silence is suspected", func() bool { return beating.Suspects("silent") })
	if found, _ := beating.Room(); found || silent.Suspects("unknown") {
		t.Error("a silent node is offered matches, or suspects another")
	}
	stop()
	probetest.Eventually(t, "a goodbye is believed at once", func() bool { return silent.Suspects("beating") })
}

func TestASuspicionIsSharedOnlyOnceItIsOnesOwn(t *testing.T) {
	self, _ := NewRoster(bustest.Connect(t, bustest.Serve(t)), "self")
	if self.SharesSuspicion(t.Context(), "silent") {
		t.Error("a process that has counted no silence shares a suspicion")
	}
	probetest.Eventually(t, "one that is a beat behind waits for it", func() bool {
		self.mutex.Lock()
		self.echoes = missedBeats - 1
		self.mutex.Unlock()
		time.AfterFunc(beatPeriod/4, self.Beat)
		return self.SharesSuspicion(t.Context(), "silent")
	})
}
