package tuning

import (
	"strings"
	"sync"

	"github.com/rejeu/rejeu/rts"
)

var rows = sync.OnceValue(rts.Rows)

// Row is one value of a tuning, with its description.
type Row struct {
	rts.Row
	// Name is the key without its group.
	Name  string
	Value rts.Decimal
}

// Group is the rows whose keys start alike.
type Group struct {
	Name string
	Rows []Row
}

// Groups arranges a tuning for reading.
func Groups(values rts.Tuning) []Group {
	var groups []Group
	places := map[string]int{}
	for _, row := range rows() {
		group, name, _ := strings.Cut(row.Key, ".")
		if _, known := places[group]; !known {
			places[group], groups = len(groups), append(groups, Group{Name: group})
		}
		into := &groups[places[group]]
		into.Rows = append(into.Rows, Row{row, name, valueOf(values, row)})
	}
	return groups
}

// Difference is a row on which two tunings differ.
type Difference struct {
	Key  string      `json:"row"`
	Unit string      `json:"unit"`
	From rts.Decimal `json:"from"`
	To   rts.Decimal `json:"to"`
}

// Differences lists what changes from one tuning to another.
func Differences(from, to rts.Tuning) []Difference {
	differences := []Difference{}
	for _, row := range rows() {
		if before, after := valueOf(from, row), valueOf(to, row); before != after {
			differences = append(differences, Difference{row.Key, row.Unit, before, after})
		}
	}
	return differences
}

func valueOf(values rts.Tuning, row rts.Row) rts.Decimal {
	if value, given := values[row.Key]; given {
		return value
	}
	return row.Classic
}
