package server

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/moat/bugreport"
	"github.com/rejeu/rejeu/internal/moat/moatweb"
	"github.com/rejeu/rejeu/internal/moat/results"
)

// HonoursFlags are the settings of honours and reports.
type HonoursFlags struct {
	StyleAfter time.Duration `default:"5m" group:"Playing online" help:"Game time that a side must play to be given a style (default: ${default})."`
}

func (a *App) wireHonours(context.Context) error {
	if after := a.Config.StyleAfter; after < 0 || after > 24*time.Hour {
		return errors.New("--style-after must be from 0s to 24h")
	}
	matchResults := &results.Service{DB: a.DB, Hub: a.Hub, StyleAfter: a.Config.StyleAfter}
	a.Hub.OnSettle(matchResults.Settle)
	a.Accounts.AddPersonalData(account.PersonalData{Name: "results", Export: results.Export})
	moatweb.MountResults(a.Router, matchResults)

	a.BugReports = &bugreport.Service{DB: a.DB, Hub: a.Hub, Clock: a.Clock}
	a.Hub.OnSettle(a.BugReports.Settle)
	a.Accounts.AddPersonalData(account.PersonalData{Name: "bugReports", Export: bugreport.Export})
	moatweb.MountReports(a.Router, a.BugReports)
	return nil
}
