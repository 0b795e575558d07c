package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/client/lines"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/program"
	"github.com/rejeu/rejeu/internal/moat/program/pace"
	"github.com/rejeu/rejeu/rts"
)

// scripted is a program in the test's own process. It fails when it answers nothing.
type scripted struct {
	answer func(*lines.Turn) string
	turns  []*lines.Turn
}

func (s *scripted) read(line []byte) *lines.Turn {
	turn := new(lines.Turn)
	if json.Unmarshal(line, turn) == nil {
		s.turns = append(s.turns, turn)
	}
	return turn
}

func (s *scripted) Ask(_ context.Context, line []byte) (lines.Answer, error) {
	answer := s.answer(s.read(line))
	if answer == "" {
		return lines.Answer{}, &program.FaultError{Cause: "ended"}
	}
	return lines.ParseAnswer([]byte(answer))
}

func (s *scripted) Stop(last []byte) { s.read(last) }

func playScripted(t *testing.T, answer func(*lines.Turn) string, bots ...string) (*Result, []*lines.Turn, *replay.Replay) {
	s, mine := series(1, bots...), &scripted{answer: answer}
	s.Minutes, s.Teams, s.Replays = 1, 2, t.TempDir()
	s.Programs = map[string]Starter{"mine": func(uint64, int) (program.Program, error) { return mine, nil }}
	result := play(t, s)[0]
	recording := must.Get(replay.ReadFile(*result.Replay))
	must.Get(replay.Verify(t.Context(), rts.Rules{}, recording))
	return result, mine.turns, recording
}

func TestAProgramHasTheDelayAndThePaceOfABuiltInBot(t *testing.T) {
	result, turns, recording := playScripted(t, func(turn *lines.Turn) string {
		stop := fmt.Sprintf(`{"do":"hold","units":[%d]}`, turn.Entities[1].ID)
		return "[" + strings.Repeat(stop+",", 11) + stop + "]"
	}, "mine", "easy")
	taken := 0
	for _, order := range recording.Orders {
		if order.Tick%pace.Period != game.OrderDelay-1 {
			t.Fatalf("side %d gave an order at tick %d", order.Side, order.Tick)
		}
		if order.Side == result.Players[0].Side {
			taken++
		}
	}
	if player := result.Players[0]; taken > pace.OrdersPerMinute || taken < pace.OrdersPerMinute-3 || player.Orders != 60*12 || player.Refused != player.Orders-taken {
		t.Errorf("%d orders were taken in a minute, of %d with %d refused", taken, player.Orders, player.Refused)
	}
	if turns[0].OrdersLeft != pace.Burst || len(turns[1].Refused) != 2 || turns[1].Refused[0].Code != "tooFast" {
		t.Errorf("it had %d orders left, and was refused %+v", turns[0].OrdersLeft, turns[1].Refused)
	}
	if last := turns[len(turns)-1]; len(turns) != 61 || last.Outcome == nil || last.Outcome.Reason != rts.ByTime || last.Opening != nil {
		t.Errorf("%d lines, of which the last has the outcome %+v", len(turns), last.Outcome)
	}
}

func TestAProgramHearsWhatWasRefusedAndItsNotesAreKept(t *testing.T) {
	answers := map[game.Tick]string{
		0:  `{"orders":[{"do":"dance"},{"do":"move","units":[1]},{"do":"stop","units":[999]}],"note":"first"}`,
		10: `{"note":"first"}`,
		20: `{"marks":[{"at":[1,2],"to":[3,4],"text":"é"},{"at":[5,6],"radius":2}]}`,
		30: `{"note":"lost","marks":[{"at":[48,0]}]}`,
	}
	_, turns, recording := playScripted(t, func(turn *lines.Turn) string { return cmp.Or(answers[turn.Tick], "{}") }, "mine", "idle")
	var heard []string
	for _, turn := range turns {
		for _, refusal := range turn.Refused {
			heard = append(heard, fmt.Sprintf("%d %s %s %.13s", turn.Tick, refusal.Order, refusal.Code, refusal.Detail))
		}
	}
	if want := []string{
		`10 {"do":"dance"} malformedOrder unknown order`, `10 {"do":"move","units":[1]} malformedOrder a field that `,
		`10 {"do":"stop","units":[999]} unknownUnit `, "40  malformedNote a mark needs ",
	}; !reflect.DeepEqual(heard, want) {
		t.Errorf("it heard %q", heard)
	}
	side := turns[0].Side
	marks := []replay.Mark{{At: [2]int{1, 2}, To: &[2]int{3, 4}, Text: "é"}, {At: [2]int{5, 6}, Radius: 2}}
	if want := []replay.Note{{Side: side, Text: "first"}, {Tick: 20, Side: side, Marks: marks}, {Tick: 30, Side: side}}; !reflect.DeepEqual(recording.Notes, want) {
		t.Errorf("the replay has %+v", recording.Notes)
	}
}

func TestAProgramThatFailsLoses(t *testing.T) {
	failing := func(turn *lines.Turn) string { return map[bool]string{true: "{}"}[turn.Tick < 50] }
	result, turns, _ := playScripted(t, failing, "idle", "mine")
	if fault := result.Players[1].Fault; fault == nil || fault.Tick != 50 || len(turns) != 6 || result.Winner == nil || *result.Winner != 0 || result.Reason != rts.ByElimination {
		t.Errorf("after %d turns: %+v", len(turns), result)
	}
	if result, _, _ = playScripted(t, failing, "mine", "mine"); result.Winner != nil || result.Ticks > 60 {
		t.Errorf("when both fail: %+v", result)
	}
}
