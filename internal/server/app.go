// Package server puts the services together and runs them. Each area has its own wiring file.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/bugreport"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/ops/retention"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/web"
)

// Surroundings are what a test may replace. The zero value is the real thing.
type Surroundings struct {
	Clock        clock.Clock
	Log          *slog.Logger
	PasswordCost account.Cost
	// MoreGames are hosted besides those that ship.
	MoreGames []game.Rules
}

// App is one server process.
type App struct {
	Surroundings
	Config Config
	// URL is where the server listens, and ShareURL, if not empty, where other machines reach it.
	URL, ShareURL string
	Router        *httpd.Router
	runtimeParts

	// These are set only in a hub.
	DB         *store.DB
	Accounts   *account.Service
	Launcher   *moat.Launcher
	Retention  retention.Sweeper
	Online     *online.Service
	Catalogue  *packs.Catalogue
	Echelon    *echelon.Service
	BugReports *bugreport.Service

	// busServer is nil in a process that joins a bus.
	busServer *bus.Server
	listener  net.Listener
	loops     []func(context.Context) error
	drainers  []func(context.Context) error
	closers   []func() error
}

// New opens everything that a server needs, down to its port. The caller must then call Run.
func New(ctx context.Context, config Config, around Surroundings) (*App, error) {
	if around.Clock == nil {
		around.Clock = clock.System
	}
	if around.Log == nil {
		around.Log = config.logger()
	}
	if around.PasswordCost == (account.Cost{}) {
		around.PasswordCost = account.FullCost
	}
	a := &App{Surroundings: around, Config: config}
	steps := []func(context.Context) error{a.checkBackups, a.listen, a.openStorage, a.route, a.wireRuntime}
	if config.isHub() {
		steps = append(steps, a.wireSite, a.wireMoatPages, a.wireBotLadder, a.wireOnline, a.wireAdmin, a.wireEchelon, a.wireHonours, a.wireBackups)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, a.close())
		}
	}
	return a, nil
}

func (a *App) openStorage(ctx context.Context) (err error) {
	if err := os.MkdirAll(a.Config.Data, 0o700); err != nil {
		return fmt.Errorf("data folder: %w", err)
	}
	if a.Config.NATS == "" {
		unlock, err := a.Config.lock()
		if err != nil {
			return err
		}
		a.OnClose(unlock)
	}
	if !a.Config.isHub() {
		return nil
	}
	if a.DB, err = store.Open(ctx, a.Config.Location()); err != nil {
		return err
	}
	a.OnClose(a.DB.Close)
	if kept := a.DB.CopyBeforeUpgrade(); kept != "" {
		a.Log.Info("the database was upgraded; its copy can be deleted once all is well", "copy", kept)
	}
	a.Accounts = account.NewService(a.DB, a.Clock, a.PasswordCost)
	return nil
}

func (a *App) route(context.Context) (err error) {
	config := httpd.Config{Accounts: a.Accounts, Clock: a.Clock, Log: a.Log, PublicURL: a.ShareURL, Admission: a.Config.admission(), SchemaNames: schemaNames}
	if config.TrustedProxies, err = a.Config.proxyRanges(); err != nil {
		return err
	}
	if a.Config.isHub() {
		config.Site = web.Embedded
		if a.Config.Web != "" {
			config.Site = web.Watch(os.DirFS(a.Config.Web))
		}
		if _, err := config.Site(); err != nil {
			return err
		}
	}
	if a.Router, err = httpd.NewRouter(config); err != nil {
		return err
	}
	a.Router.Handle(httpd.Route{Pattern: "GET /healthz", Access: httpd.Anonymous}, a.health)
	return nil
}
