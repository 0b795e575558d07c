package program

import (
	"context"
	"testing"

	"github.com/rejeu/rejeu/client/lines"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts"
)

// listener is a program that keeps its turns, and gives no order.
type listener struct{ turns []*lines.Turn }

func (l *listener) Ask(_ context.Context, line []byte) (lines.Answer, error) {
	l.turns = append(l.turns, must.Get(lines.ParseTurn(line)))
	return lines.Answer{}, nil
}

func (*listener) Stop([]byte) {}

func TestALiveTurnWaitsForPendingOrdersAndMissesNoNews(t *testing.T) {
	heard, picture := new(listener), new(rts.Picture)
	live := Live{Player: NewPlayer(heard, 0)}
	dug := rts.GroundChanges{{Index: 1, Ground: rts.Ground{Altitude: 4, Original: 5}}}
	picture.Update(&rts.View{Opening: &rts.Opening{Size: 2, Sides: make([]rts.Party, 2)}, Ground: dug})
	for tick := game.Tick(9); tick < 20; tick++ {
		picture.Update(&rts.View{Tick: tick})
		if tick == 10 { // It was filled and dug again, by this team.
			picture.Update(&rts.View{Tick: tick, Ground: dug, Earthworks: []int32{1}})
		}
		must.Get(live.See(t.Context(), picture, []rts.Event{{}}, tick == 10 || tick == 11))
	}
	if len(heard.turns) != 2 {
		t.Fatalf("it had %d turns", len(heard.turns))
	}
	if turn := heard.turns[1]; turn.Tick != 12 || len(turn.Events) != 3 || len(turn.Ground) != 1 || !turn.Ground[0].Earthwork {
		t.Errorf("its second turn is %+v", turn)
	}
}
