package server

import (
	"context"

	"github.com/rejeu/rejeu/internal/moat/botladder"
	"github.com/rejeu/rejeu/internal/moat/moatweb"
)

// wireBotLadder comes before wireOnline, as botladder.Service.Settle asks.
func (a *App) wireBotLadder(context.Context) error {
	ladder := botladder.Service{DB: a.DB, Launcher: a.Launcher}
	a.Hub.OnSettle(ladder.Settle)
	moatweb.MountBotLadder(a.Router, ladder)
	return nil
}
