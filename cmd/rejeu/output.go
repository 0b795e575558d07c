package main

import (
	"encoding/json"
	"io"
	"os"
	"text/tabwriter"
)

// output is embedded by every command that prints a result.
type output struct {
	JSON bool `name:"json" help:"Print one JSON value instead of a table."`
}

// print writes result as JSON, or lets table write it as tab-separated columns.
func (o output) print(result any, table func(w io.Writer)) error {
	if o.JSON {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	table(columns)
	return columns.Flush()
}
