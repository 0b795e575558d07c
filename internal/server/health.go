package server

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/rejeu/rejeu/internal/httpd"
)

// health gives no detail, since anyone may ask.
func (a *App) health(w http.ResponseWriter, req *httpd.Request) error {
	const patience = 5 * time.Second
	ctx, cancel := context.WithTimeout(req.Context(), patience)
	defer cancel()
	status, verdict := http.StatusServiceUnavailable, "ok"
	switch {
	case a.DB != nil && a.DB.Ping(ctx) != nil:
		verdict = "the database does not answer"
	case a.Bus.CheckWrites(ctx) != nil:
		verdict = "the journal cannot be written"
	case a.busServer != nil && a.busServer.CheckCopies() != nil:
		verdict = "this bus lacks its files, or has not caught up with the others"
	default:
		status = http.StatusOK
	}
	w.WriteHeader(status)
	_, err := io.WriteString(w, verdict+"\n")
	return err
}
