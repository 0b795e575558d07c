package server

import "context"

// RuntimeFlags are the settings of running matches.
type RuntimeFlags struct{}

// isHub reports whether the process serves players, and so needs SQL and the pages.
func (RuntimeFlags) isHub() bool { return true }

type runtimeParts struct{}

func (a *App) wireRuntime(context.Context) error { return nil }
