package client_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/rts"
)

const firstLine = `{"tick":0,"opening":{"version":1,"chance":7,"size":2},"orders_left":10,"ground":[{"cell":[1,1],"cover":"forest"}]}` + "\n"

func TestServeAnswersEachTurnWithOneLine(t *testing.T) {
	in := firstLine + `{"tick":10,"later":1,"entities":[{"id":4,"kind":"worker","x":1.5}],"refused":[{"order":{"do":"stop"},"code":"unknownUnit"}]}
{"tick":20,"outcome":{"winners":[0]}}
not read`
	var out strings.Builder
	err := client.Serve(strings.NewReader(in), &out, func(turn *client.Turn) []rts.Order {
		if turn.Tick == 0 {
			return nil
		}
		if turn.Chance != 7 || turn.Ground[3].Cover != rts.Forest || turn.Entity(4).X != 48 || turn.Refused[0].Order.Do != rts.Stop {
			t.Errorf("the turn is %+v", turn)
		}
		turn.Note, turn.Marks = "two\nlines", []client.Mark{{At: rts.Cell{X: 1}, Radius: 2}}
		return []rts.Order{{Do: rts.Hold, Units: []rts.Handle{4}}}
	})
	if want := "{}\n" + `{"orders":[{"do":"hold","units":[4]}],"note":"two\nlines","marks":[{"at":[1,0],"radius":2}]}` + "\n"; err != nil || out.String() != want {
		t.Errorf("wrote %q, %v", out.String(), err)
	}
}

func TestServeNamesTheLineThatItCannotRead(t *testing.T) {
	for in, want := range map[string]string{
		`{"tick":0}`:                              "line 1: the first line has no opening",
		`{"opening":{"version":2,"size":2}}`:      "line 1: the lines are of version 2",
		`{"opening":{"version":1,"size":99999}}`:  "line 1: a map cannot be 99999",
		firstLine + `{"ground":[{"cell":[2,0]}]}`: "line 2: cell [2, 0] is outside",
		firstLine + `{"tick":`:                    "line 2: ",
	} {
		err := client.Serve(strings.NewReader(in), new(strings.Builder), func(*client.Turn) []rts.Order { return nil })
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v", in, err)
		}
	}
}
