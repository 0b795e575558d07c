// Package bugreport keeps what players report from a match of Moat, with all that an admin needs
// to see the same moment.
package bugreport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/version"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// Limits of reports.
const (
	MaxText = 2000
	// MaxOpen is for each player.
	MaxOpen = 100
)

// Refusals of a report.
var (
	ErrText    = fault.Invalid("reportText", "a report has 1 to {max} characters").With("max", MaxText)
	ErrTooMany = fault.TooMany("tooManyReports", "{max} of your reports are waiting for an admin").With("max", MaxOpen)
)

// Service receives reports.
type Service struct {
	DB    *store.DB
	Hub   *hub.Hub
	Clock clock.Clock
}

// Complaint is what a player sends. The server adds the rest, so that it can be trusted.
type Complaint struct {
	Text  string    `json:"text" doc:"Up to 2000 characters."`
	Match string    `json:"match" doc:"The id of a match or of a replay."`
	Tick  game.Tick `json:"tick" minimum:"0" maximum:"2147483647"`
}

// filing is a report on its way to the database.
type filing struct {
	Complaint
	author account.ID
	// side is nil for someone who only watched.
	side  *game.Side
	setup []byte
}

// File stores the report of a player, a spectator or the viewer of a replay, and gives its ID.
func (s *Service) File(ctx context.Context, author account.ID, complaint Complaint) (id string, err error) {
	report := filing{Complaint: complaint, author: author}
	if report.Text, err = cleanText(complaint.Text); err != nil {
		return "", err
	}
	if err := s.situate(ctx, &report); err != nil {
		return "", err
	}
	err = s.DB.Tx(ctx, func(tx *store.Tx) error {
		open, err := store.One[int](ctx, tx, `SELECT COUNT(*) FROM bug_reports WHERE account_id = $1 AND NOT closed`, author)
		if err != nil {
			return err
		}
		if open >= MaxOpen {
			return ErrTooMany
		}
		id, err = s.insert(ctx, tx, report)
		return err
	})
	return id, err
}

// cleanText keeps the lines of a text, without the characters that could reorder the page around it.
func cleanText(text string) (string, error) {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, text))
	if text == "" || utf8.RuneCountInString(text) > MaxText {
		return "", ErrText
	}
	return text, nil
}

// situate finds the setup of a report's match, and its author's side.
func (s *Service) situate(ctx context.Context, report *filing) error {
	match, err := s.Hub.Find(ctx, s.DB, report.Match)
	if errors.Is(err, hub.ErrNotFound) {
		var upload archive.Summary
		upload, err = archive.Describe(ctx, s.DB, report.Match)
		match.Game = upload.Game
	}
	if errors.Is(err, archive.ErrNotFound) || err == nil && match.Game != moat.Game {
		return hub.ErrNotFound
	} else if err != nil {
		return err
	}
	if seat := match.SeatOf(report.author); seat >= 0 {
		report.side = &match.Seats[seat].Side
	}
	// A match that was called off has lost its setup, and is all the more worth a report.
	if report.setup, err = s.Hub.Setup(ctx, s.DB, report.Match); errors.Is(err, hub.ErrNotFound) {
		return nil
	}
	return err
}

// Settle is a hook of the hub's settlement. It reports a match that was set aside, since its
// players may not.
func (s *Service) Settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	if result.Status != hub.SetAside || result.Game != moat.Game {
		return nil
	}
	report := filing{Complaint: Complaint{Match: result.ID}, setup: result.Setup}
	if kept, err := archive.Describe(ctx, tx, result.ID); err == nil {
		report.Tick = kept.Ticks
	} else if !errors.Is(err, archive.ErrNotFound) {
		return err
	}
	_, err := s.insert(ctx, tx, report)
	return err
}

func (s *Service) insert(ctx context.Context, tx *store.Tx, report filing) (string, error) {
	var setup rts.Setup
	var race, variant string
	if report.setup != nil {
		if err := json.Unmarshal(report.setup, &setup); err != nil {
			return "", fmt.Errorf("setup: %w", err)
		}
		variant = setup.Variant.String()
		if report.side != nil {
			race = setup.Sides[*report.side].Race.String()
		}
	}
	id := store.NewID()
	return id, tx.Exec(ctx, `INSERT INTO bug_reports (id, account_id, text, version, match_id, tick, side, race, rules, size, tile, variant, created_at)
		VALUES ($1, NULLIF($2, ''), $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
		id, report.author, report.Text, version.String(), report.Match, report.Tick, report.side, race,
		setup.Rules, setup.Size, setup.Tile, variant, s.Clock.Now())
}
