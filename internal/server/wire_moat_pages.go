package server

import (
	"context"

	"github.com/rejeu/rejeu/internal/moat/moatweb"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
	"github.com/rejeu/rejeu/internal/moat/world"
)

func (a *App) wireMoatPages(ctx context.Context) error {
	moatweb.MountMatches(a.Router, a.DB, a.Hub)
	moatweb.MountMaps(a.Router, a.DB, a.spare)
	moatweb.MountLessons(a.Router, tutorial.Service{DB: a.DB, Hub: a.Hub, Clock: a.Clock})
	a.Go("list of live matches", a.Hub.FollowWatchable)
	if err := world.ExcuseOutage(ctx, a.DB, a.Clock.Now()); err != nil {
		a.Log.Warn("matches may lose their tiles before their players are back", "error", err)
	}
	return a.Hub.DetachOldNames(ctx)
}
