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
	"github.com/rejeu/rejeu/internal/tuning"
	"github.com/rejeu/rejeu/internal/world"
)

type siteParts struct {
	Launcher *moat.Launcher
	Home     *homeweb.Home
}

func (a *App) wireSite(ctx context.Context) error {
	accountweb.Mount(a.Router, a.Accounts)
	adminweb.Mount(a.Router, a.DB, a.Accounts)
	a.Every("expired sessions", time.Hour, a.Accounts.Sweep)

	tunings := tuning.Store{DB: a.DB, Clock: a.Clock}
	tuningweb.Mount(a.Router, tunings)
	galleryweb.Mount(a.Router)

	a.Hub.OnSettle(world.Settle)
	a.Accounts.Keep(world.Holding)
	worldweb.Mount(a.Router, a.DB, a.Clock)

	a.Launcher = &moat.Launcher{Hub: a.Hub, Clock: a.Clock}
	a.Home = homeweb.Mount(a.Router, a.DB, a.Launcher)
	return tunings.Install(ctx)
}
