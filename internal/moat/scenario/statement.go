package scenario

import (
	"fmt"
	"strings"

	"github.com/rejeu/rejeu/internal/base/plaintext"
)

const (
	// maxItemMarks is above the keys and values of the largest order.
	maxItemMarks = 1 << 15
	// batchMarks is where a long list is cut.
	batchMarks = 1 << 12
)

// statement is a table's header or a key with its value, as TOML of its own.
type statement struct {
	text string
	line int
	// continued is set for a later stretch of a list that was cut.
	continued bool
}

// eachStatement cuts a scenario into statements, and a long top-level list into several. The TOML library
// takes over fifty bytes for each value of a statement, and time that is quadratic in a text's keys.
func eachStatement(text string, visit func(statement) error) error {
	var (
		start, depth, marks int
		line                = 1
		inTables, inList    bool
		// reopening is the "key = [" that goes before the rest of a list that was cut.
		reopening, opening string
	)
	emit := func(end int, closing string) error {
		next := statement{text: reopening + text[start:end] + closing, line: line, continued: reopening != ""}
		line += strings.Count(text[start:end], "\n")
		start, marks = end, 0
		return visit(next)
	}
	for at, b := range plaintext.Syntax(text) {
		if plaintext.IsMark(b) {
			marks++
		}
		var err error
		switch {
		case marks > maxItemMarks:
			return fmt.Errorf(":%d: an item has over %d keys and values", line+strings.Count(text[start:at], "\n"), maxItemMarks)
		case b == '[' && depth == 0:
			inTables = inTables || marks == 1
			depth, inList, opening = 1, !inTables, text[start:at+1]
		case b == '[', b == '{':
			depth++
		case b == ']', b == '}':
			depth--
			inList = inList && depth > 0
		case b == ',' && depth == 1 && inList && marks >= batchMarks:
			err = emit(at+1, "]")
			if reopening == "" {
				reopening = strings.Join(strings.Fields(opening), "")
			}
		case b == '\n' && depth <= 0:
			err = emit(at+1, "")
			reopening, depth = "", 0
		}
		if err != nil {
			return err
		}
	}
	return emit(len(text), "")
}
