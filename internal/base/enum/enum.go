// Package enum gives small numbered constants their text form.
package enum

import (
	"fmt"
	"slices"
	"strings"
)

// Names lists the text of each constant, in order. An empty name marks the constant that means none.
type Names[T ~uint8] struct {
	// What is the noun used in errors, such as "race".
	What  string
	Texts []string
}

// Has reports whether value is one of the constants.
func (n Names[T]) Has(value T) bool { return int(value) < len(n.Texts) }

// Text names a constant.
func (n Names[T]) Text(value T) string {
	if !n.Has(value) {
		return fmt.Sprintf("%s(%d)", n.What, value)
	}
	return n.Texts[value]
}

// Parse stores the constant of that name, or lists the choices in its error.
func (n Names[T]) Parse(text []byte, into *T) error {
	index := slices.Index(n.Texts, string(text))
	if index < 0 {
		choices := strings.TrimPrefix(strings.Join(n.Texts, ", "), ", ")
		return fmt.Errorf("unknown %s %.40q (choose from %s)", n.What, text, choices)
	}
	*into = T(index)
	return nil
}
