package link

import "github.com/rejeu/rejeu/internal/match/table"

// Ruling is a referee's. The node answers with News that has its number, once its journal does.
type Ruling struct {
	Kind   table.Kind
	Number int
}
