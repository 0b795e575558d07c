package server

import (
	"context"

	"github.com/rejeu/rejeu/internal/echelon/echelonweb"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
)

func (a *App) wireSeason(context.Context) error {
	service := seasons.New(a.DB, a.Clock, a.Echelon, a.Catalogue)
	a.Echelon.RaceDays = service.RaceDays
	a.Accounts.AddPersonalData(seasons.PersonalData())
	echelonweb.MountSeason(a.Router, service)
	echelonweb.MountFiles(a.Router, service)
	return nil
}
