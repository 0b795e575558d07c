package server

import "context"

// PacksFlags are the settings of Echelon's packs.
type PacksFlags struct{}

type packsParts struct{}

func (a *App) wirePacks(context.Context) error { return nil }
