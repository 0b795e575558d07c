package server

import "context"

// OnlineFlags are the settings of playing with others.
type OnlineFlags struct{}

type onlineParts struct{}

func (a *App) wireOnline(context.Context) error { return nil }
