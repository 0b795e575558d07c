package server_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

var _ = allow(map[string]accessRule{
	"GET /ladder/bots":        {everyone, nil},
	"GET /api/bots/ladder":    {everyone, nil},
	"DELETE /api/bots/search": {accounts, nil},
	"POST /api/bots/search": {owner, func(t *testing.T, s scene) call {
		must.Get(s.App.Accounts.MarkBot(t.Context(), s.Owner.User.ID, true))
		return call{}
	}},
})
