package landmark_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/rts"
)

func TestOnlyTheBuildersNameChanges(t *testing.T) {
	for _, name := range []string{"Ada", `"},"race":"<b>\\`, "Zoé 山田"} {
		setup := must.Get(json.Marshal(rts.Setup{Tile: 3, Landmark: &rts.Landmark{Builder: name, Race: rts.Elves}}))
		nameless := landmark.Builders{}.Named(setup, "")
		if !bytes.Contains(nameless, []byte(`{"builder":"","race":"elves"}`)) || !bytes.Equal(landmark.Builders{}.Named(nameless, name), setup) {
			t.Errorf("%q left %s", name, nameless)
		}
	}
	for _, text := range []string{``, `{"tile":3}`, `{"landmark":{"builder":`, `{"landmark":{"builder":7}}`} {
		if got := (landmark.Builders{}).Named([]byte(text), "Ada"); string(got) != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}
