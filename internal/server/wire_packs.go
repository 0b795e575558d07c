package server

import (
	"context"

	"github.com/rejeu/rejeu/internal/echelon/echelonweb"
	"github.com/rejeu/rejeu/internal/echelon/packs"
)

// PacksFlags are the settings of Echelon's packs.
type PacksFlags struct {
	Packs string `placeholder:"DIR" help:"A folder of Echelon packs to offer to every player."`
}

type packsParts struct {
	Catalogue *packs.Catalogue
}

func (a *App) wirePacks(context.Context) (err error) {
	if a.Catalogue, err = packs.New(a.DB, a.Clock, a.Config.Packs); err != nil {
		return err
	}
	a.Accounts.AddPersonalData(packs.PersonalData())
	echelonweb.MountPacks(a.Router, a.Catalogue)
	return nil
}
