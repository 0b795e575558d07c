package server

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/httpd/accountweb"
	"github.com/rejeu/rejeu/internal/httpd/galleryweb"
)

type siteParts struct{}

func (a *App) wireSite(context.Context) error {
	accountweb.Mount(a.Router, a.Accounts)
	galleryweb.Mount(a.Router)
	a.Every("expired sessions", time.Hour, a.Accounts.Sweep)
	a.Router.Page(httpd.Route{Pattern: "GET /{$}", Access: httpd.Public}, func(*httpd.Request) (httpd.Page, error) {
		return httpd.Page{Template: "home/home"}, nil
	})
	return nil
}
