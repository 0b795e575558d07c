package server

import "context"

// DraftFlags are the settings of Echelon.
type DraftFlags struct{}

type draftParts struct{}

func (a *App) wireDraft(context.Context) error { return nil }
