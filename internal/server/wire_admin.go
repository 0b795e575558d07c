package server

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/ops/opsweb"
	"github.com/rejeu/rejeu/internal/store"
)

// wireAdmin comes after wireOnline, whose hook may refuse a ruling before it is logged.
func (a *App) wireAdmin(ctx context.Context) error {
	services := opsweb.Services{DB: a.DB, Accounts: a.Accounts, Hub: a.Hub, Lobbies: a.Online.Lobbies}
	a.Hub.OnRuling(services.LogRuling)
	opsweb.Mount(a.Router, services)
	a.Every("bans and announcements", time.Second, func(ctx context.Context) error {
		err := errors.Join(a.Accounts.LiftEndedBans(ctx), a.Accounts.ReadAnnouncement(ctx))
		if store.IsUnavailable(err) {
			return nil // The hub's sweep says so, once.
		}
		return err
	})
	return a.Accounts.ReadAnnouncement(ctx)
}
