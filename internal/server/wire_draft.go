package server

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/echelonweb"
	"github.com/rejeu/rejeu/internal/server/homeweb"
)

type draftParts struct {
	Echelon *echelon.Service
}

func (a *App) wireDraft(context.Context) error {
	a.Echelon = echelon.New(a.DB, a.Clock, a.Hub, a.Catalogue)
	a.Accounts.AddPersonalData(a.Echelon.PersonalData())
	a.Every("echelon sweep", time.Hour, a.Echelon.Sweep)
	echelonweb.MountDrafts(a.Router, a.Echelon, a.Catalogue)
	homeweb.Mount(a.Router, a.DB, a.Launcher, a.Echelon, a.Retention.Policy)
	return nil
}
