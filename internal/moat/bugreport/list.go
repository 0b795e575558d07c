package bugreport

import (
	"context"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// PageLength is the number of reports on a page.
const PageLength = 50

// BugReport is a stored report.
type BugReport struct {
	ID         string     `json:"id"`
	Author     account.ID `json:"author,omitempty" doc:"Absent when the server reports a match that it set aside."`
	AuthorName string     `json:"authorName,omitempty"`
	Text       string     `json:"text"`
	Version    string     `json:"version" doc:"Of the server."`
	Match      string     `json:"match"`
	Tick       game.Tick  `json:"tick"`
	Side       *game.Side `json:"side,omitempty" doc:"Absent if the author only watched."`
	Race       string     `json:"race,omitempty"`
	Rules      int        `json:"rules,omitempty" doc:"The version of the rules. It and the map are absent if the match was already called off."`
	Size       int        `json:"size,omitempty"`
	Tile       int        `json:"tile"`
	Variant    string     `json:"variant,omitempty"`
	Closed     bool       `json:"closed"`
	Created    time.Time  `json:"created"`
	Status     hub.Status `json:"status,omitempty" doc:"Of the match, today. Absent for an uploaded replay, and once the match is deleted."`
	HasReplay  bool       `json:"hasReplay"`
	Damaged    bool       `json:"damaged,omitempty" doc:"The match was set aside because the server's storage lost part of its journal."`
}

// GameTime is the match's clock at the report's tick, such as 12:07.
func (r BugReport) GameTime() string {
	elapsed := time.Duration(r.Tick) * rts.Rules{}.Interval()
	return fmt.Sprintf("%d:%02d", elapsed/time.Minute, elapsed%time.Minute/time.Second)
}

const selectReports = `SELECT b.id, COALESCE(b.account_id, '') AS author, COALESCE(u.name, '') AS author_name, b.text, b.version, b.match_id, b.tick, b.side, b.race,
		b.rules, b.size, b.tile, b.variant, b.closed, b.created_at, COALESCE(NULLIF(m.status, 'abandoned'), '') AS status,
		EXISTS (SELECT 1 FROM replays WHERE replays.id = b.match_id) AS has_replay, COALESCE(m.damaged, FALSE) AS damaged
	FROM bug_reports b LEFT JOIN users u ON u.id = b.account_id LEFT JOIN matches m ON m.id = b.match_id `

// ReportPage is some of the open or the closed reports, newest first.
type ReportPage struct {
	Reports []BugReport `json:"reports"`
	More    bool        `json:"more" doc:"There is another page."`
}

// List gives a page, from 0.
func (s *Service) List(ctx context.Context, closed bool, page int) (ReportPage, error) {
	found, err := store.All[BugReport](ctx, s.DB, selectReports+`WHERE b.closed = $1 ORDER BY b.created_at DESC, b.id LIMIT $2 OFFSET $3`,
		closed, PageLength+1, page*PageLength)
	return ReportPage{append([]BugReport{}, found[:min(len(found), PageLength)]...), len(found) > PageLength}, err
}

// SetClosed closes a report, or opens it again.
func (s *Service) SetClosed(ctx context.Context, id string, closed bool) error {
	return store.ChangeOr(ctx, s.DB, store.ErrNotFound, `UPDATE bug_reports SET closed = $2 WHERE id = $1`, id, closed)
}

// Export gives an account's reports. They are deleted with it.
func Export(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	return store.All[BugReport](ctx, q, selectReports+`WHERE b.account_id = $1 ORDER BY b.created_at, b.id`, id)
}
