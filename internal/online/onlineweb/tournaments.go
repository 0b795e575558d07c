package onlineweb

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/tournament"
)

const (
	// calendarLength is a guess, since a calendar needs an end.
	calendarLength = 2 * time.Hour
	// reminderMinutes is for a tournament with no check-in to remind of.
	reminderMinutes = 10
)

var (
	newTournaments = httpd.Limit{Name: "new tournaments", Burst: 20, Every: 30 * time.Second}
	errNoStartTime = fault.NotFound("noStartTime", "this tournament has no start time")
)

// Revision is a tournament's count of changes.
type Revision struct {
	Revision int `json:"revision"`
}

type byRound struct {
	ID    string `path:"id"`
	Round int    `query:"round" minimum:"-1" maximum:"255" doc:"Gives only that round's pairings; -1 is the present round."`
}

// MountTournaments gives a mounted game its tournaments, under /api/KEY. New is the request that opens one:
// it embeds tournament.Terms beside those of the game's options that an organiser may choose. Call it before Mount.
func MountTournaments[Options any, New interface{ Chosen() tournament.Terms }](router *httpd.Router, service *online.Service, key string) {
	if key == "" {
		httpd.DocumentAs[tournament.Options, Options](router)
	}
	r := routes{Service: service, router: router, game: key}
	httpd.API(router, httpd.Route{Pattern: r.pattern("GET", "/tournaments"), Access: httpd.Public, Summary: "List your tournaments, and the public ones"},
		func(ctx context.Context, user account.User, _ *httpd.None) (tournament.Lists, error) {
			return r.Tournaments.List(ctx, key, user.ID)
		})
	answer(r, httpd.Route{Pattern: r.pattern("POST", "/tournaments"), Access: httpd.Account, Limit: newTournaments, Summary: "Open a tournament"},
		func(ctx context.Context, user account.User, in *struct{ Body New }) (opened Created, err error) {
			opened.ID, err = r.Tournaments.Open(ctx, key, user.ID, in.Body.Chosen(), in.Body)
			return opened, err
		})
}

func (r routes) mountTournaments() {
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/tournaments/{id}", Access: httpd.Public, Summary: "Read a tournament's pairings and standings"},
		func(ctx context.Context, user account.User, in *byRound) (tournament.View, error) {
			return r.Tournaments.Find(ctx, in.ID, user, in.Round)
		})
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/tournaments/{id}/revision", Access: httpd.Public, Summary: "Learn whether a tournament has changed"},
		func(ctx context.Context, _ account.User, in *httpd.ByID) (Revision, error) {
			revision, err := r.Tournaments.Revision(ctx, in.ID)
			return Revision{revision}, err
		})
	r.router.Handle(httpd.Route{Pattern: "GET /api/tournaments/{id}/calendar", Access: httpd.Public, Summary: "Download a tournament's start, as iCalendar"}, r.calendar)
	httpd.API(r.router, httpd.Route{Pattern: "GET /api/players/{id}/trophies", Access: httpd.Public, Summary: "Read a player's trophies"},
		func(ctx context.Context, user account.User, in *byPlayer) ([]tournament.Trophy, error) {
			if _, err := account.Find(ctx, r.DB, in.ID); err != nil {
				return nil, err
			}
			return tournament.Trophies(ctx, r.DB, in.ID, user.ID)
		})
}

func (r routes) mountEntries() {
	act(r, httpd.Route{Pattern: "POST /api/tournaments/{id}/entry", Access: httpd.Guest, Summary: "Enter a tournament, change your race, or come back"},
		func(ctx context.Context, user account.User, in *httpd.WithBody[*tournament.Entry]) error {
			return r.Tournaments.Enter(ctx, in.ID, user, *cmp.Or(in.Body, new(tournament.Entry)))
		})
	act(r, httpd.Route{Pattern: "DELETE /api/tournaments/{id}/entry", Access: httpd.Guest, Summary: "Withdraw from a tournament"},
		func(ctx context.Context, user account.User, in *httpd.ByID) error {
			return r.Tournaments.Withdraw(ctx, in.ID, user.ID)
		})
	act(r, httpd.Route{Pattern: "POST /api/tournaments/{id}/check-in", Access: httpd.Guest, Summary: "Confirm that you are there for the start"},
		func(ctx context.Context, user account.User, in *httpd.ByID) error {
			return r.Tournaments.CheckIn(ctx, in.ID, user.ID)
		})
	act(r, httpd.Route{Pattern: "POST /api/tournaments/{id}/ready", Access: httpd.Guest, Summary: "Be ready for your next match, which starts when all its players are"},
		func(ctx context.Context, user account.User, in *httpd.ByID) error {
			return r.Tournaments.Ready(ctx, in.ID, user)
		})
	act(r, httpd.Route{Pattern: "DELETE /api/tournaments/{id}/ready", Access: httpd.Guest, Summary: "Stop being ready"},
		func(ctx context.Context, user account.User, in *httpd.ByID) error {
			return r.Tournaments.Unready(ctx, in.ID, user.ID)
		})
}

func (r routes) calendar(w http.ResponseWriter, req *httpd.Request) error {
	view, err := r.Tournaments.Find(req.Context(), req.PathValue("id"), req.User, tournament.PresentRound)
	if err != nil {
		return err
	}
	if view.Starts.IsZero() {
		return errNoStartTime
	}
	link := r.router.Link(req.Request, "/tournaments/"+view.ID)
	calendar := ics.NewCalendarFor("Rejeu")
	event := calendar.AddEvent(view.ID + "@rejeu")
	event.SetDtStampTime(view.Now)
	event.SetSequence(view.Revision)
	event.SetStartAt(view.Starts)
	event.SetEndAt(view.Starts.Add(calendarLength))
	event.SetSummary(view.Name)
	event.SetURL(link)
	event.SetDescription(link)
	reminder := event.AddAlarm()
	reminder.SetAction(ics.ActionDisplay)
	reminder.SetDescription(view.Name)
	reminder.SetTrigger(fmt.Sprintf("-PT%dM", cmp.Or(view.CheckInMinutes, reminderMinutes)))
	w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
	httpd.Attach(w, view.Name+".ics")
	return calendar.SerializeTo(w, ics.WithNewLineWindows)
}
