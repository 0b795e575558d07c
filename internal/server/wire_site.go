package server

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/httpd/accountweb"
	"github.com/rejeu/rejeu/internal/httpd/adminweb"
	"github.com/rejeu/rejeu/internal/httpd/galleryweb"
	"github.com/rejeu/rejeu/internal/httpd/homeweb"
	"github.com/rejeu/rejeu/internal/httpd/tuningweb"
	"github.com/rejeu/rejeu/internal/httpd/worldweb"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/retention"
	"github.com/rejeu/rejeu/internal/tuning"
	"github.com/rejeu/rejeu/internal/world"
)

type siteParts struct {
	Launcher  *moat.Launcher
	Home      *homeweb.Home
	Retention retention.Sweeper
}

func (a *App) wireSite(ctx context.Context) error {
	kept := a.Config.retention(a.Clock)
	accountweb.Mount(a.Router, a.Accounts, a.Config.Signup, kept)
	adminweb.Mount(a.Router, a.DB, a.Accounts, a.Config.Signup == accountweb.SignupInvite)
	a.Every("expired sessions", time.Hour, a.Accounts.Sweep)

	tunings := tuning.Store{DB: a.DB, Clock: a.Clock}
	tuningweb.Mount(a.Router, tunings)
	galleryweb.Mount(a.Router)

	a.Hub.OnSettle(world.Settle)
	a.Accounts.Keep(world.Holding)
	worldweb.Mount(a.Router, a.DB, a.Clock)

	a.Launcher = &moat.Launcher{Hub: a.Hub, Clock: a.Clock}
	a.Home = homeweb.Mount(a.Router, a.DB, a.Launcher, kept)

	a.Retention = retention.Sweeper{Policy: kept, DB: a.DB, Accounts: a.Accounts, Hub: a.Hub}
	a.Every("retention", time.Hour, a.Retention.Sweep)
	a.offerBackups(ctx)
	return tunings.Install(ctx)
}
