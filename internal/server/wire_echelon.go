package server

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/echelonweb"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/homeweb"
)

// PacksFlags are the settings of Echelon's packs.
type PacksFlags struct {
	Packs string `placeholder:"DIR" help:"A folder of Echelon packs to offer to every player."`
}

func (a *App) wireEchelon(context.Context) (err error) {
	if a.Catalogue, err = packs.New(a.DB, a.Clock, a.Config.Packs); err != nil {
		return err
	}
	a.Accounts.AddPersonalData(packs.PersonalData())
	echelonweb.MountPacks(a.Router, a.Catalogue)

	a.Echelon = echelon.New(a.DB, a.Clock, a.Hub, a.Catalogue)
	a.Accounts.AddPersonalData(a.Echelon.PersonalData())
	a.Every("echelon sweep", time.Hour, a.Echelon.Sweep)
	echelonweb.MountDrafts(a.Router, a.Echelon, a.Catalogue)
	homeweb.Mount(a.Router, a.DB, a.Launcher, a.Echelon, a.Retention.Policy)

	season := seasons.New(a.DB, a.Clock, a.Hub, echelonweb.OnSpare(a.spare), a.Echelon, a.Catalogue)
	a.Accounts.AddPersonalData(season.PersonalData())
	echelonweb.MountSeason(a.Router, season)
	echelonweb.MountFiles(a.Router, season)
	return nil
}
