package server

import (
	"context"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/internal/store"
)

// ShowReplay stores a replay that has been played to its final state, and gives the address of its page.
func (a *App) ShowReplay(ctx context.Context, recorded *replay.Replay, final game.Match) (string, error) {
	if err := recorded.CheckClaims(final); err != nil {
		return "", err
	}
	record, err := archive.Prepare(landmark.Builders{}, recorded, final.Report())
	if err != nil {
		return "", err
	}
	id := store.NewID()
	err = archive.Save(ctx, a.DB, id, record, archive.Listing{Participants: recorded.Participants}, a.Clock.Now())
	return a.URL + "/matches/" + id + "/replay", err
}
