package seasons

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

// goLive describes the next stage's match, with a seat for each person who asked to ride it.
func (o *openSeason) goLive() (*hub.Spec, error) {
	o.season().Begin()
	day := o.season().Day()
	setup := live.Setup{Version: live.Version, Stage: day.Setup}
	// No seat is the host: the pages share a pause of the game's own, during which orders are taken.
	spec := &hub.Spec{ID: store.NewID(), Game: live.Rules{}.Name(), Policy: table.PlayOn}
	for _, member := range o.Members {
		if person := o.person(member.Side); o.season().RidesLive(person) {
			// A seat's team is its side in the career, so that nobody inherits a friend's riders.
			spec.Seats = append(spec.Seats, hub.Seat{Account: member.Account, Name: member.Name, Side: game.Side(len(setup.Sides)), Team: int(member.Side)})
			setup.Sides, o.seats = append(setup.Sides, day.SideOf(person.Team)), append(o.seats, member.Side)
		}
	}
	var err error
	o.match, o.morning = spec.ID, day.Ride
	spec.Setup, err = json.Marshal(setup)
	return spec, err
}

func (o *openSeason) seated() bool { return slices.Contains(o.seats, o.Side) }

func (o *openSeason) ownMatch() string {
	if !o.seated() {
		return ""
	}
	return o.match
}

// unseat leaves the rest of the live stage to a side's staff. The match ends when its last seat is given up.
func (o *openSeason) unseat(side game.Side) {
	o.seats = slices.DeleteFunc(o.seats, func(seated game.Side) bool { return seated == side })
	o.leaving = append(o.leaving, side)
}

func (s *Service) saveSeats(ctx context.Context, tx *store.Tx, o *openSeason, spec *hub.Spec) error {
	if spec != nil {
		_, err := s.hub.Create(ctx, tx, *spec)
		return err
	}
	if len(o.leaving) == 0 {
		return nil
	}
	match, err := s.hub.Find(ctx, tx, o.match)
	for _, seat := range match.Seats {
		if err == nil && slices.Contains(o.leaving, game.Side(seat.Team)) {
			err = s.hub.Resign(ctx, tx, o.match, seat.Account)
		}
	}
	return err
}

// settle hands a live stage's orders to its season, whose next reading counts them. A match that was
// set aside or deleted has none, and its stage is the staffs'.
func settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	if result.Game != (live.Rules{}).Name() {
		return nil
	}
	report, _ := result.Report.(live.Report)
	if err := tx.Exec(ctx, `UPDATE echelon_seasons SET report = $2, revision = revision + 1 WHERE match_id = $1`,
		result.ID, store.JSON[live.Report]{Value: report}); err != nil {
		return err
	}
	// The season keeps its own way to watch the stage, and this replay holds true ratings.
	return archive.Delete(ctx, tx, result.ID)
}

// leave keeps a live stage from waiting for someone who has left its career, or from outliving it.
func (s *Service) leave(ctx context.Context, tx *store.Tx, id string, person account.ID, last bool) error {
	match, err := store.One[string](ctx, tx, `SELECT match_id FROM echelon_seasons WHERE draft_id = $1 AND match_id IS NOT NULL AND report IS NULL`, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	case last:
		return s.hub.Abandon(ctx, tx, match)
	default:
		return s.hub.Resign(ctx, tx, match, person)
	}
}
