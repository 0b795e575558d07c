package terrain

import (
	"encoding/json"
	"fmt"
)

// Cell is a square of the map. Its JSON form is [x, y].
type Cell struct{ X, Y int }

// MarshalJSON implements json.Marshaler.
func (c Cell) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d,%d]", c.X, c.Y), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (c *Cell) UnmarshalJSON(data []byte) error {
	var pair []int32
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 {
		return fmt.Errorf("cell %.40s is not [x, y]", data)
	}
	*c = Cell{int(pair[0]), int(pair[1])}
	return nil
}

// Add moves a cell by a step.
func (c Cell) Add(step Cell) Cell { return Cell{c.X + step.X, c.Y + step.Y} }

// Sub is the step from another cell to this one.
func (c Cell) Sub(from Cell) Cell { return Cell{c.X - from.X, c.Y - from.Y} }

// SquaredTo is the squared distance to another cell.
func (c Cell) SquaredTo(to Cell) int {
	step := c.Sub(to)
	return step.X*step.X + step.Y*step.Y
}
