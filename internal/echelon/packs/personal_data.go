package packs

import (
	"context"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/store"
)

// PersonalData puts an account's uploads in its export, each as its four files. They go with the account by their foreign key.
func PersonalData() account.PersonalData { return account.PersonalData{Name: "packs", Export: export} }

func export(ctx context.Context, q store.Querier, owner account.ID) (any, error) {
	contents, err := store.All[[]byte](ctx, q, `SELECT content FROM packs WHERE account_id = $1 ORDER BY created_at, id`, owner)
	if err != nil {
		return nil, err
	}
	exported := make([]map[string]string, len(contents))
	for i, content := range contents {
		var p pack.Pack
		if err := p.UnmarshalBinary(content); err != nil {
			return nil, err
		}
		files, err := packfile.Files(&p)
		if err != nil {
			return nil, err
		}
		exported[i] = map[string]string{}
		for _, file := range files {
			exported[i][file.Name] = string(file.Data)
		}
	}
	return exported, nil
}
