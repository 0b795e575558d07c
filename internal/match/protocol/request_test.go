package protocol_test

import (
	"encoding/json"
	"testing"

	"github.com/rejeu/rejeu/internal/match/protocol"
)

func FuzzRequest(f *testing.F) {
	for _, text := range []string{
		`{"type":"order","n":1,"order":{"do":"stop"}}`, `{"type":"side"}`, `{"type":"speed","speed":1e9}`,
		`{"type":"signal","to":"all","at":[1,2]}`, `{"type":"signal","to":"all","phrase":"<b>"}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var request, relayed protocol.Request
		if json.Unmarshal([]byte(text), &request) != nil {
			return
		}
		if !json.Valid(request.Refuse(protocol.BadRequest)) {
			t.Error("its refusal is not JSON")
		}
		// A node trusts what a hub has checked.
		sent, err := json.Marshal(request)
		if err != nil || json.Unmarshal(sent, &relayed) != nil || relayed.WellFormed() != request.WellFormed() {
			t.Errorf("%s reaches the node as %s, %v", text, sent, err)
		}
	})
}
