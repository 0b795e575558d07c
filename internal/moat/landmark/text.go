// Package landmark keeps the name of a landmark's builder out of stored setups, where the deletion
// of an account could not reach it, and puts it back in what is served. No hash covers that name.
package landmark

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Builders implements archive.SetupNames for Moat.
type Builders struct{}

// marker comes before the name in the JSON of both a setup and a full view.
var marker = []byte(`"landmark":{"builder":`)

// find gives the builder's name in a setup or a view, and the bytes that it takes: none if there is no landmark.
func find(text []byte) (name string, from, to int) {
	from = bytes.Index(text, marker)
	if from < 0 {
		return "", 0, 0
	}
	from += len(marker)
	decoder := json.NewDecoder(bytes.NewReader(text[from:]))
	if decoder.Decode(&name) != nil {
		return "", 0, 0
	}
	return name, from, from + int(decoder.InputOffset())
}

// Named gives the JSON of a setup or a view with that name on its landmark, if it has one. Every
// other byte stays: a setup that was decoded and encoded again could play differently.
func (Builders) Named(text []byte, name string) []byte {
	present, from, to := find(text)
	if from == to || present == name {
		return text
	}
	quoted, _ := json.Marshal(name) // A string always encodes.
	return slices.Concat(text[:from], quoted, text[to:])
}

// builderOf gives the name on a setup's landmark, and its tile.
func builderOf(setup []byte) builder {
	name, _, _ := find(setup)
	var land struct{ Tile int }
	if name == "" || json.Unmarshal(setup, &land) != nil {
		return builder{}
	}
	return builder{name: name, tile: land.Tile}
}
