package client

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/rejeu/rejeu/client/lines"
	"github.com/rejeu/rejeu/rts"
)

// Mark is drawn on the map of a replay: a point, a ring if it has a Radius, an arrow if it has a To.
type Mark struct {
	At     rts.Cell  `json:"at"`
	To     *rts.Cell `json:"to,omitempty"`
	Radius int       `json:"radius,omitempty"`
	Text   string    `json:"text,omitempty"`
}

// Serve plays one match as a program of "rejeu arena" or "rejeu bot run": it reads a line for each turn,
// calls think, and writes its orders. It returns nil when the match is over or in has ended. Nothing else
// may write to out, so a program that serves os.Stdout logs to os.Stderr.
func Serve(in io.Reader, out io.Writer, think func(*Turn) []rts.Order) error {
	reader, writer, picture := bufio.NewScanner(in), json.NewEncoder(out), new(rts.Picture)
	reader.Buffer(nil, lines.MaxTurnBytes)
	var chance uint32
	for number := 1; reader.Scan(); number++ {
		line, err := lines.ParseTurn(reader.Bytes())
		if err == nil {
			err = line.AddTo(picture)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		if line.Outcome != nil {
			return nil
		}
		if line.Opening != nil {
			chance = line.Opening.Chance
		}
		turn := &Turn{Picture: picture, Chance: chance, Events: line.Events, Refused: refusalsOf(line.Refused), OrdersLeft: line.OrdersLeft}
		orders := think(turn)
		if err := writer.Encode(answer{Orders: orders, Note: turn.Note, Marks: turn.Marks}); err != nil {
			return fmt.Errorf("answering line %d: %w", number, err)
		}
	}
	return reader.Err()
}

type answer struct {
	Orders []rts.Order `json:"orders,omitempty"`
	Note   string      `json:"note,omitempty"`
	Marks  []Mark      `json:"marks,omitempty"`
}

func refusalsOf(refused []lines.Refusal) (refusals []Refusal) {
	for _, line := range refused {
		refusal := Refusal{Code: line.Code}
		_ = json.Unmarshal(line.Order, &refusal.Order) // A note has no order, and a malformed one is read as far as it can be.
		refusals = append(refusals, refusal)
	}
	return refusals
}
