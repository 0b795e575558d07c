package lines

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rejeu/rejeu/internal/base/bounded"
)

// Limits of an answer.
const (
	MaxAnswerBytes = 1 << 20
	// MaxOrders is far above what the pace lets through, so that the rest can be refused one by one.
	MaxOrders = 1024
)

// Answer is the line that a program writes. Each part is read later, and refused alone if it is wrong.
type Answer struct {
	Orders []json.RawMessage `json:"orders,omitempty"`
	Note   json.RawMessage   `json:"note,omitempty"`
	Marks  json.RawMessage   `json:"marks,omitempty"`
}

// ParseAnswer reads an object, or a list that stands for its orders alone.
func ParseAnswer(line []byte) (answer Answer, err error) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) // .NET may start its output with a byte order mark.
	if len(line) == 0 || line[0] != '{' && line[0] != '[' {
		return answer, errors.New("it is not a JSON object or list")
	}
	fields := map[string]json.RawMessage{}
	if line[0] == '[' {
		fields["orders"], err = line, json.Unmarshal(line, new(json.RawMessage))
	} else {
		err = json.Unmarshal(line, &fields)
	}
	if err := cmp.Or(bounded.Limits{Bytes: MaxAnswerBytes}.Check(line), err); err != nil {
		return answer, err
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch value := fields[name]; name {
		case "orders":
			if json.Unmarshal(value, &answer.Orders) != nil {
				return answer, errors.New(`"orders" is not a list`)
			}
		case "note":
			answer.Note = value
		case "marks":
			answer.Marks = value
		default:
			return answer, fmt.Errorf("unknown field %.40q (choose from orders, note, marks)", name)
		}
	}
	if len(answer.Orders) > MaxOrders {
		return answer, fmt.Errorf("it has %d orders, and the limit is %d", len(answer.Orders), MaxOrders)
	}
	return answer, nil
}
