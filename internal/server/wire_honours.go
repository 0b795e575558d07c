package server

import "context"

// HonoursFlags are the settings of honours and reports.
type HonoursFlags struct{}

type honoursParts struct{}

func (a *App) wireHonours(context.Context) error { return nil }
