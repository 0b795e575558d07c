package lines

import "github.com/segmentio/encoding/json"

// With encoding/json, writing and reading the line of a full army takes three times as long, which is
// more than simulating its turn. Answers are short and come from strangers, so they keep to encoding/json.

// MaxTurnBytes is above the line of the largest map, all of it explored at once.
const MaxTurnBytes = 64 << 20

// Line gives the turn's JSON, with the end of its line.
func (t *Turn) Line() ([]byte, error) {
	line, err := json.Marshal(t)
	return append(line, '\n'), err
}

// ParseTurn reads what Line wrote.
func ParseTurn(line []byte) (*Turn, error) {
	turn := new(Turn)
	return turn, json.Unmarshal(line, turn)
}
