package server

import (
	"context"

	"github.com/rejeu/rejeu/internal/echelon/campaign"
	"github.com/rejeu/rejeu/internal/echelon/echelonweb"
)

func (a *App) wireSeason(context.Context) error {
	seasons := campaign.New(a.DB, a.Clock, a.Echelon, a.Catalogue)
	a.Echelon.RaceDays = seasons.RaceDays
	a.Accounts.AddPersonalData(campaign.PersonalData())
	echelonweb.MountSeason(a.Router, seasons)
	echelonweb.MountFiles(a.Router, seasons)
	return nil
}
