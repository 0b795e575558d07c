// Package rts holds the rules of Moat, a real-time strategy game with diggable terrain, fluids
// and fog of war. It implements the contract of package game.
//
// A bot needs View, Picture and Order. A host needs Rules, Setup and Tuning.
package rts
