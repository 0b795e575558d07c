package moatweb

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
)

var lessonStarts = httpd.Limit{Name: "lessons", Burst: 20, Every: 3 * time.Second}

// StartedLesson names the match of a lesson.
type StartedLesson struct {
	ID string `json:"id"`
}

// MountLessons adds the tutorial's routes.
func MountLessons(r *httpd.Router, lessons tutorial.Service) {
	r.Page(httpd.Route{Pattern: "GET /tutorial", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		saved, err := lessons.Saved(req.Context(), req.User.ID)
		return httpd.Page{
			Template: "moat/lessons/lessons", Title: req.T("nav.tutorial"),
			Boot: map[string]any{"lessons": tutorial.Lessons, "saved": saved},
		}, err
	})
	httpd.API(r, httpd.Route{Pattern: "POST /api/tutorial/{lesson}", Access: httpd.Guest, Limit: lessonStarts, Summary: "Start a lesson of Moat"},
		func(ctx context.Context, user account.User, in *struct {
			Lesson  string `path:"lesson"`
			Resume  bool   `query:"resume" doc:"Gives your unfinished match of this lesson, if you have one. Without it, only a match started in the last 5 seconds is given again."`
			Replace string `query:"replace" maxLength:"64" doc:"A match not to give again, in order to start its lesson anew."`
		}) (StartedLesson, error) {
			id, err := lessons.Start(ctx, user, tutorial.Request{Lesson: in.Lesson, Resume: in.Resume, Replace: in.Replace})
			return StartedLesson{id}, err
		})
}
