// Package seeds draws the secret seeds of matches. Only a program built with the tag "fixedseeds",
// as the browser tests build theirs, can be made to repeat them.
package seeds

import (
	"crypto/rand"
	"crypto/sha256"

	"github.com/rejeu/rejeu/game"
)

// Draw gives a new secret seed. Where seeds are fixed, it gives the same one for the same purpose.
func Draw(purpose string) (seed game.Seed) {
	if key := fixedKey(); key != "" {
		sum := sha256.Sum256([]byte(key + "/" + purpose))
		copy(seed[:], sum[:])
		return seed
	}
	_, _ = rand.Read(seed[:]) // it never fails
	return seed
}
