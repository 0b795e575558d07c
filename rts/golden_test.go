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

// These belong to released editions and never change. They are the same on every processor.
func TestGoldenHashes(t *testing.T) {
	for name, want := range map[string]string{
		"edition1/chaos-0": "f7bbca59fe1456f6", "edition1/chaos-1": "61c45c2bd8609331",
		"edition2/chaos-0": "b177e1943d7babe9", "edition2/chaos-1": "e2a58a36c8c58eb9",
	} {
		r := readRecording(t, fmt.Sprintf("testdata/%s.json.gz", name))
		m := must.Get(New(r.Setup))
		for _, turn := range r.Turns {
			_ = m.Apply(turn.By, turn.Order)
			m.Step()
		}
		equal(t, "the hash of "+name, m.Hash().String(), want)
	}
}
