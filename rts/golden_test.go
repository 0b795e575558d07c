package rts

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
)

// recording is a match of chaos as it was once played, one order a tick, refused ones included. It
// carries its tuning, so it depends neither on today's standard nor on what chaos has learnt since.
type recording struct {
	Setup Setup
	Turns []struct {
		By    game.Side
		Order Order
	}
}

func readRecording(t *testing.T, path string) (r recording) {
	file := must.Get(os.Open(path))
	defer file.Close()
	equal(t, "the error of reading "+path, json.NewDecoder(must.Get(gzip.NewReader(file))).Decode(&r), nil)
	return r
}

// These belong to edition 1 and never change. They are the same on every processor.
func TestGoldenHashes(t *testing.T) {
	for n, want := range []string{"f7bbca59fe1456f6", "61c45c2bd8609331"} {
		r := readRecording(t, fmt.Sprintf("testdata/edition1/chaos-%d.json.gz", n))
		m := must.Get(New(r.Setup))
		for _, turn := range r.Turns {
			_ = m.Apply(turn.By, turn.Order)
			m.Step()
		}
		equal(t, "the hash", m.Hash().String(), want)
	}
}
