package server

import (
	"context"

	"github.com/rejeu/rejeu/internal/campaign"
	"github.com/rejeu/rejeu/internal/httpd/echelonweb"
	"github.com/rejeu/rejeu/internal/httpd/seasonweb"
)

func (a *App) wireSeason(context.Context) error {
	seasons := campaign.New(a.DB, a.Clock, a.Echelon, a.Catalogue)
	a.Echelon.RaceDays = seasons.RaceDays
	a.Accounts.Keep(campaign.Holding())
	seasonweb.Mount(a.Router, seasons)
	echelonweb.MountFiles(a.Router, seasons)
	return nil
}
