package server

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account/accountweb"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/moatweb"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/ops/retention"
)

func (a *App) wireSite(ctx context.Context) error {
	kept := a.Config.retention(a.Clock)
	accountweb.Mount(a.Router, a.Accounts, a.Config.Signup, kept.GuestKeptUntil)
	accountweb.MountAdmin(a.Router, a.DB, a.Accounts, a.Config.Signup == accountweb.SignupInvite)
	a.Every("expired sessions", time.Hour, a.Accounts.Sweep)

	tunings := tuning.Store{DB: a.DB, Clock: a.Clock}
	moatweb.MountTunings(a.Router, tunings)
	moatweb.MountGallery(a.Router)

	a.Hub.OnSettle(world.Settle)
	a.Accounts.AddPersonalData(world.PersonalData)
	moatweb.MountWorld(a.Router, a.DB, a.Clock)

	a.Launcher = &moat.Launcher{Hub: a.Hub, Clock: a.Clock}

	a.Retention = retention.Sweeper{Policy: kept, DB: a.DB, Accounts: a.Accounts, Hub: a.Hub}
	a.Every("retention", time.Hour, a.Retention.Sweep)
	a.offerBackups(ctx)
	return tunings.Install(ctx)
}
