package protocol_test

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/match/protocol"
)

func TestOnlyRunningClocksAreBroughtForward(t *testing.T) {
	sent := protocol.Table{Status: protocol.StatusDropped, Turn: &protocol.Turn{LeftMs: 9000}, Seats: []protocol.Seat{
		{Absence: &protocol.Absence{Running: true, VoteInMs: new(int64(1000)), RemovalInMs: 5000}},
		{Absence: &protocol.Absence{RemovalInMs: 5000}},
	}}
	later := sent.After(2 * time.Second)
	running, stopped := later.Seats[0].Absence, later.Seats[1].Absence
	if *running.VoteInMs != 0 || running.RemovalInMs != 3000 || stopped.RemovalInMs != 5000 || later.Turn.LeftMs != 9000 {
		t.Errorf("the clocks are %+v, %+v and %+v", running, stopped, later.Turn)
	}
	if sent.Seats[0].Absence.RemovalInMs != 5000 {
		t.Error("the first table changed")
	}
}
