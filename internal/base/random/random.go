// Package random draws named streams from a match's seed. Its output is part of the stored
// formats: changing it would change every replay.
package random

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"github.com/rejeu/rejeu/game"
)

// Stream is one sequence of draws. Only PCG's raw output is taken from the standard library,
// whose ways of narrowing it differ between processors.
type Stream struct{ source rand.PCG }

// New opens the stream of that name. One stream tells nothing about another, or about the seed.
func New(seed game.Seed, name string) *Stream {
	key := sha256.Sum256(append(seed[:], name...))
	stream := new(Stream)
	stream.source.Seed(binary.BigEndian.Uint64(key[:8]), binary.BigEndian.Uint64(key[8:16]))
	return stream
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 { return s.source.Uint64() }

// Below draws from 0 to n-1. Its bias, n in 2⁶⁴, is too small to observe.
func (s *Stream) Below(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Between draws from low to high, both included.
func (s *Stream) Between(low, high int) int { return low + s.Below(high-low+1) }

// Shuffle is Fisher-Yates, from the last item down.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
