package echelonweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

// Step is where a person saw the year stand, so that a late request cannot land on what came after.
type Step struct {
	Now circuit.Moment `json:"now" doc:"As the office gave it."`
}

type officeChoices struct {
	Step
	seasons.Choices
}

type winterPace struct {
	Step
	Pace seasons.WinterPace `json:"pace" enum:"hold,step,winter"`
}

type staffRequest struct {
	Step
	Part circuit.Part `json:"part" enum:"objective,staff,equipment,scouting,renewals,signings"`
}

type newOffer struct {
	Step
	Offer circuit.Offer `json:"offer"`
}

type namedRider struct {
	Step
	Rider circuit.RiderID `json:"rider" doc:"His number for life."`
}

func officeRoute(method, path, summary string) httpd.Route {
	return route(method, "/{id}/office"+path, seasonLoads, summary)
}

func onOffice[Body any](r *httpd.Router, route httpd.Route, decide func(context.Context, account.ID, string, Body) (seasons.Desk, error)) {
	httpd.API(r, route, func(ctx context.Context, user account.User, in *httpd.WithBody[Body]) (seasons.Desk, error) {
		return decide(ctx, user.ID, in.ID, in.Body)
	})
}

func onRider(r *httpd.Router, route httpd.Route, decide func(context.Context, account.ID, string, circuit.Moment, circuit.RiderID) (seasons.Desk, error)) {
	onOffice(r, route, func(ctx context.Context, user account.ID, id string, in namedRider) (seasons.Desk, error) {
		return decide(ctx, user, id, in.Now, in.Rider)
	})
}

func mountOffice(r *httpd.Router, s *seasons.Service) {
	onDraft(r, officeRoute("GET", "", "Read your inbox, squad, sponsor, staff, money and offers"), s.Desk)
	onOffice(r, officeRoute("PATCH", "", "Choose your objective, staff, equipment or training, or what the staff decides"),
		func(ctx context.Context, user account.ID, id string, in officeChoices) (seasons.Desk, error) {
			return s.Choose(ctx, user, id, in.Now, in.Choices)
		})
	onOffice(r, officeRoute("POST", "/staff", "Have the staff decide one part now"),
		func(ctx context.Context, user account.ID, id string, in staffRequest) (seasons.Desk, error) {
			return s.AskStaff(ctx, user, id, in.Now, in.Part)
		})
	onOffice(r, officeRoute("POST", "/offer", "Make a sealed offer to a rider, or change it"),
		func(ctx context.Context, user account.ID, id string, in newOffer) (seasons.Desk, error) {
			return s.MakeOffer(ctx, user, id, in.Now, in.Offer)
		})
	onRider(r, officeRoute("POST", "/withdraw", "Take back your offer to a rider"), s.Withdraw)
	onRider(r, officeRoute("POST", "/release", "Buy out the rest of a rider's contract"), s.Release)
	onRider(r, officeRoute("POST", "/scout", "Have your scouts report on a rider"), s.Scout)
	onOffice(r, officeRoute("POST", "/pace", "Let the winter run: one step, or up to the next season"),
		func(ctx context.Context, user account.ID, id string, in winterPace) (seasons.Desk, error) {
			return s.SetWinterPace(ctx, user, id, in.Now, in.Pace)
		})
	onOffice(r, officeRoute("POST", "/hurry", "Leave to the staff the teams that the winter is waiting for"),
		func(ctx context.Context, user account.ID, id string, in Step) (seasons.Desk, error) {
			return s.HurryWinter(ctx, user, id, in.Now)
		})
}
