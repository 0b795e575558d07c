package server

import (
	"context"

	"github.com/rejeu/rejeu/internal/httpd/moatweb"
)

func (a *App) wireMoatPages(context.Context) error {
	moatweb.Mount(a.Router, a.DB, a.Hub)
	return nil
}
