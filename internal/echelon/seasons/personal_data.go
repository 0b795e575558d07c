package seasons

import (
	"context"
	"encoding/json"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

// PersonalData puts what people chose in an account's seasons in its export. Seasons are deleted with their career.
func PersonalData() account.PersonalData {
	type row struct{ DraftID, Save string }
	return account.PersonalData{Name: "seasons", Export: func(ctx context.Context, q store.Querier, id account.ID) (any, error) {
		rows, err := store.All[row](ctx, q, `
			SELECT s.draft_id, s.save FROM echelon_seasons s JOIN echelon_members m ON m.draft_id = s.draft_id
			WHERE m.account_id = $1`, id)
		saves := map[string]any{}
		for _, row := range rows {
			var fields map[string]json.RawMessage
			if err := json.Unmarshal([]byte(row.Save), &fields); err != nil {
				return nil, err
			}
			// The state would show every rider's form in the races to come.
			delete(fields, "state")
			saves[row.DraftID] = fields
		}
		return saves, err
	}}
}
