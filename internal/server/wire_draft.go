package server

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/httpd/echelonweb"
)

type draftParts struct {
	Echelon *echelon.Service
}

func (a *App) wireDraft(context.Context) error {
	a.Echelon = echelon.New(a.DB, a.Clock, a.Hub, a.Catalogue)
	a.Accounts.Keep(a.Echelon.Holding())
	a.Every("echelon sweep", time.Hour, a.Echelon.Sweep)
	echelonweb.Mount(a.Router, a.Echelon, a.Catalogue)
	a.Home.List(echelonweb.Unfinished(a.Echelon))
	return nil
}
