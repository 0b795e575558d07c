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
