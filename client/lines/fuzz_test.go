package lines

import (
	"encoding/json"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts"
)

func FuzzAnswer(f *testing.F) {
	f.Add([]byte(`{"orders": [{"do": "move", "units": [1], "to": [2, 3]}], "note": "east", "marks": [{"at": [1, 2]}]}`))
	f.Add([]byte("\ufeff[{}]\r\n"))
	f.Fuzz(func(t *testing.T, line []byte) {
		answer, err := ParseAnswer(line)
		if err != nil {
			return
		}
		if _, err := json.Marshal(answer); err != nil || len(answer.Orders) > MaxOrders {
			t.Errorf("accepted %d orders, which are written back with %v", len(answer.Orders), err)
		}
	})
}

func FuzzTurn(f *testing.F) {
	var picture rts.Picture
	view := &rts.View{Opening: &rts.Opening{Size: 4}, Ground: rts.GroundChanges{{Index: 6, Ground: rts.Ground{Altitude: 9, Original: 9}.Higher(3)}}}
	picture.Update(view)
	first := Describe(&picture, view.Ground)
	first.Open(picture.Opening, 0)
	first.Opening.Kinds = nil
	f.Add(must.Get(first.Line()))
	f.Add([]byte(`{"opening": {"version": 1, "size": 2}, "entities": [{"id": 1, "kind": "worker", "x": 1.5}], "stones": [{}]}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		var read rts.Picture
		if turn, err := ParseTurn(line); err != nil || turn.AddTo(&read) != nil {
			return
		}
		if len(read.Ground) != read.Size*read.Size {
			t.Errorf("a map of side %d has %d cells", read.Size, len(read.Ground))
		}
	})
}
