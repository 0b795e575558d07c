package bounded_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/bounded"
)

func TestCheck(t *testing.T) {
	limits := bounded.Limits{Bytes: 1000, Values: 20, Items: 3, StringBytes: 12}
	for text, want := range map[string]error{
		`{"a":{"a":1},"b":[{"a":1},{"a":2}],"c":"a"}`: nil,
		`{"a":"\",\"a\":","b":"\\"}`:                  nil,
		`[ 1 , true , "123456789012" ]`:               nil,

		`{"a":1,"a":1}`:                      bounded.ErrDoubledKey,
		`{"sides":[],"SIDES":[]}`:            bounded.ErrDoubledKey,
		`{"sides":1,"\u0073ides":2}`:         bounded.ErrDoubledKey,
		`{"ſides":1,"sides":2}`:              bounded.ErrDoubledKey,
		`{"\u212aind":1,"kind":2}`:           bounded.ErrDoubledKey,
		`[{"x":{"a":{},"b":"\\","A":null}}]`: bounded.ErrDoubledKey,

		`[1,2,3,4]`:       bounded.ErrTooLarge,
		`"1234567890123"`: bounded.ErrTooLarge,
		`[[[1,2,3],[1,2,3],[1,2,3]],[[1,2,3],[1,2,3]]]`: bounded.ErrTooLarge,
		strings.Repeat("[", 17):                         bounded.ErrTooLarge,
		strings.Repeat("1", 101):                        bounded.ErrTooLarge,
		strings.Repeat(" ", 1001):                       bounded.ErrTooLarge,
		`{"` + strings.Repeat("k", 257) + `":1}`:        bounded.ErrTooLarge,
	} {
		if err := limits.Check([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.50s gave %v, want %v", text, err, want)
		}
	}
}

type counter int

func (c *counter) UnmarshalJSON([]byte) error { *c++; return nil }

func FuzzNoFieldIsDecodedTwice(f *testing.F) {
	f.Add([]byte(`{"kinds":1,"inner":{"kinds":"\""},"KINDſ":2}`))
	f.Add([]byte(`{"kinds":1,"inner":{"kinds":[{}]}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var into struct {
			Kinds counter
			Inner struct{ Kinds counter }
		}
		if (bounded.Limits{Bytes: 1 << 20}).Check(text) == nil && json.Unmarshal(text, &into) == nil && max(into.Kinds, into.Inner.Kinds) > 1 {
			t.Errorf("%s passed", text)
		}
	})
}
