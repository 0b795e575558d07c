package onlineweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online/tournament"
)

// Correction is a pairing's result, as its organiser sets it.
type Correction struct {
	Result tournament.Result `json:"result" enum:"first,second,draw,neither" doc:"Which entrant wins. With neither, both lose."`
}

// Extension is more time to be ready.
type Extension struct {
	Minutes int `json:"minutes" minimum:"1" maximum:"10080"`
}

// InRound is the path of a tournament's round. Huma reads only exported embedded structs.
type InRound struct {
	ID    string `path:"id"`
	Round int    `path:"round" minimum:"1" maximum:"255"`
}

// InSlot is the path of a pairing.
type InSlot struct {
	InRound
	Slot int `path:"slot"`
}

type aboutPlayer struct {
	ID     string     `path:"id"`
	Player account.ID `path:"player"`
}

func organise[In any](r routes, method, address, summary string, handle func(context.Context, account.User, *In) error) {
	act(r, httpd.Route{Pattern: method + " /api/tournaments/{id}" + address, Access: httpd.Account, Summary: "As organiser, " + summary}, handle)
}

func (r routes) mountOrganising() {
	organise(r, "PUT", "/details", "set the name, the start and the check-in", func(ctx context.Context, user account.User, in *httpd.WithBody[tournament.Details]) error {
		return r.Tournaments.SetDetails(ctx, in.ID, user, in.Body)
	})
	organise(r, "POST", "/start", "start a tournament", func(ctx context.Context, user account.User, in *httpd.ByID) error {
		return r.Tournaments.Start(ctx, in.ID, user)
	})
	organise(r, "POST", "/end", "end a tournament as it stands", func(ctx context.Context, user account.User, in *httpd.ByID) error {
		return r.Tournaments.End(ctx, in.ID, user)
	})
	organise(r, "DELETE", "", "cancel a tournament that has not started", func(ctx context.Context, user account.User, in *httpd.ByID) error {
		return r.Tournaments.Delete(ctx, in.ID, user)
	})
	organise(r, "DELETE", "/entrants/{player}", "remove a player, or their team", func(ctx context.Context, user account.User, in *aboutPlayer) error {
		return r.Tournaments.Remove(ctx, in.ID, user, in.Player)
	})
	organise(r, "POST", "/observers", "name an observer", func(ctx context.Context, user account.User, in *httpd.WithBody[Target]) error {
		observer, err := in.Body.resolve(ctx, r.DB)
		if err != nil {
			return err
		}
		return r.Tournaments.AddObserver(ctx, in.ID, user, observer)
	})
	organise(r, "DELETE", "/observers/{player}", "remove an observer", func(ctx context.Context, user account.User, in *aboutPlayer) error {
		return r.Tournaments.RemoveObserver(ctx, in.ID, user, in.Player)
	})
}

func (r routes) mountRefereeing() {
	const round, pairing = "/rounds/{round}", "/rounds/{round}/pairings/{slot}"
	type extension struct {
		InRound
		Body Extension
	}
	type correction struct {
		InSlot
		Body Correction
	}
	organise(r, "POST", round+"/extension", "give a round's players more time", func(ctx context.Context, user account.User, in *extension) error {
		return r.Tournaments.Extend(ctx, in.ID, user, in.Round, in.Body.Minutes)
	})
	organise(r, "POST", round+"/replay", "have a round played again", func(ctx context.Context, user account.User, in *InRound) error {
		return r.Tournaments.ReplayRound(ctx, in.ID, user, in.Round)
	})
	organise(r, "PUT", pairing+"/result", "correct a result", func(ctx context.Context, user account.User, in *correction) error {
		return r.Tournaments.Correct(ctx, in.ID, user, in.Round, in.Slot, in.Body.Result)
	})
	organise(r, "POST", pairing+"/replay", "have a pairing played again", func(ctx context.Context, user account.User, in *InSlot) error {
		return r.Tournaments.Replay(ctx, in.ID, user, in.Round, in.Slot)
	})
	organise(r, "PUT", pairing+"/pause", "pause a match", func(ctx context.Context, user account.User, in *InSlot) error {
		return r.Tournaments.Pause(ctx, in.ID, user, in.Round, in.Slot, true)
	})
	organise(r, "DELETE", pairing+"/pause", "resume a match", func(ctx context.Context, user account.User, in *InSlot) error {
		return r.Tournaments.Pause(ctx, in.ID, user, in.Round, in.Slot, false)
	})
}
