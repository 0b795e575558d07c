package protocol

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/replay"
)

// Notes is what the bots of a replay had said by the last view. It replaces the one before.
type Notes struct {
	Sides []SideNotes `json:"sides"`
}

// SideNotes is one bot's marks, and its latest texts, oldest first.
type SideNotes struct {
	Side  game.Side     `json:"side"`
	Marks []replay.Mark `json:"marks,omitempty"`
	Texts []NoteText    `json:"texts,omitempty"`
	// Current is set while the bot still gives the last of the texts.
	Current bool `json:"current,omitempty"`
}

// NoteText is a text, and when it was first given.
type NoteText struct {
	Tick game.Tick `json:"tick"`
	Text string    `json:"text"`
}

func (Notes) kind() string { return "notes" }
