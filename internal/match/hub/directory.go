package hub

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

const pageLength = 50

// ErrNotFound is given for a match that never was, or was deleted.
var ErrNotFound = fault.NotFound("matchNotFound", "there is no such match")

// Status is where a match stands in the directory.
type Status string

// The statuses.
const (
	Live     Status = "live"
	Finished Status = "finished"
	// Void counts for nobody, and leaves no replay unless a referee ended it.
	Void Status = "void"
	// SetAside kept crashing, or lost part of its journal. It counts for nobody, and its journal is kept.
	SetAside Status = "setAside"

	// abandoned is a deleted match whose journal is still to be freed.
	abandoned Status = "abandoned"
)

// Match is an entry of the directory.
type Match struct {
	ID      string            `json:"id"`
	Game    string            `json:"game"`
	Status  Status            `json:"status" enum:"live,finished,void,setAside"`
	Policy  table.Policy      `json:"policy" enum:"solo,pauseAndVote,forfeit,playOn"`
	Public  bool              `json:"public"`
	Labels  map[string]string `json:"labels"`
	Seats   []Seat            `json:"seats"`
	Created time.Time         `json:"created"`
	Ended   time.Time         `json:"ended,omitzero" required:"false"`
	Outcome *game.Outcome     `json:"outcome,omitempty"`
	Damaged bool              `json:"damaged,omitempty" doc:"The match was set aside because the server's storage lost part of its journal."`
	Ruling  *Ruling           `json:"ruling,omitempty" doc:"A referee's latest."`
}

// Seat is one person or bot of a match.
type Seat struct {
	// Account is empty for a bot, and once the account is deleted.
	Account account.ID `json:"account,omitempty"`
	Name    string     `json:"name"`
	Bot     string     `json:"bot,omitempty"`
	Side    game.Side  `json:"side"`
	Team    int        `json:"team"`
	// Host may pause and set the speed.
	Host bool `json:"host,omitempty"`
	// Out is set once the seat has no part in the match, and Left if it resigned or was removed.
	Out  bool `json:"out,omitempty"`
	Left bool `json:"left,omitempty"`
}

// SeatOf gives the number of an account's seat, or protocol.NoSeat.
func (m Match) SeatOf(id account.ID) int {
	if id == "" {
		return protocol.NoSeat
	}
	return slices.IndexFunc(m.Seats, func(seat Seat) bool { return seat.Account == id })
}

// Filter picks matches. A zero field picks all.
type Filter struct {
	Account account.ID
	Game    string
	Status  Status
	Public  bool
	// Over leaves out the live matches, and Shared the solo ones.
	Over, Shared bool
	Before       time.Time
	// Limit is 50 unless set.
	Limit int

	id string
}

// Find gives one match.
func (h *Hub) Find(ctx context.Context, q store.Querier, id string) (Match, error) {
	if id == "" {
		return Match{}, ErrNotFound
	}
	found, err := h.Matches(ctx, q, Filter{id: id})
	return store.First(found, err, ErrNotFound)
}

// Matches lists matches, newest first, with their players' present names.
func (*Hub) Matches(ctx context.Context, q store.Querier, filter Filter) ([]Match, error) {
	conditions, args := []string{"status <> 'abandoned'"}, []any{}
	where := func(wanted bool, condition string, value any) {
		if wanted {
			args = append(args, value)
			conditions = append(conditions, fmt.Sprintf(condition, len(args)))
		}
	}
	where(filter.id != "", "id = $%d", filter.id)
	where(filter.Account != "", "id IN (SELECT match_id FROM match_seats WHERE account_id = $%d)", filter.Account)
	where(filter.Game != "", "game = $%d", filter.Game)
	where(filter.Status != "", "status = $%d", filter.Status)
	where(filter.Over, "status <> $%d", Live)
	where(filter.Shared, "policy <> $%d", table.Solo)
	where(filter.Public, "public = $%d", true)
	where(!filter.Before.IsZero(), "created_at < $%d", filter.Before)

	rows, err := store.All[matchRow](ctx, q, fmt.Sprintf(`SELECT m.*, COALESCE(account_id, '') AS account, COALESCE(u.name, s.name) AS name,
			s.bot, side, team, host, is_out AS out, has_left AS "left",
			COALESCE(r.kind, '') AS ruling_kind, COALESCE(referee.name, '') AS ruling_referee, r.made_at AS ruling_made
		FROM (SELECT id, game, status, policy, public, labels, created_at, ended_at, outcome, damaged FROM matches
			WHERE %s ORDER BY created_at DESC, id LIMIT %d) m
		LEFT JOIN match_rulings r ON r.match_id = m.id LEFT JOIN users referee ON referee.id = r.referee_id
		JOIN match_seats s ON s.match_id = m.id LEFT JOIN users u ON u.id = account_id ORDER BY m.created_at DESC, m.id, seat`,
		strings.Join(conditions, " AND "), cmp.Or(filter.Limit, pageLength)), args...)
	matches := []Match{}
	for _, row := range rows {
		if len(matches) == 0 || matches[len(matches)-1].ID != row.ID {
			matches = append(matches, Match{
				ID: row.ID, Game: row.Game, Status: row.Status, Policy: row.Policy, Public: row.Public, Labels: row.Labels.Value,
				Created: row.Created, Ended: row.Ended, Outcome: row.Outcome.Value, Damaged: row.Damaged,
			})
		}
		last := &matches[len(matches)-1]
		last.Seats = append(last.Seats, row.Seat)
		if row.Ruling.Kind != "" {
			last.Ruling = &row.Ruling
		}
	}
	return matches, err
}

type matchRow struct {
	ID, Game       string
	Status         Status
	Policy         table.Policy
	Public         bool
	Labels         store.JSON[map[string]string]
	Created, Ended time.Time
	Outcome        store.JSON[*game.Outcome]
	Damaged        bool
	Ruling         Ruling
	Seat
}

// SetAsideJournal gives the journal of a match that was set aside, to reproduce its crash from.
// That of any other match is secret or gone.
func (h *Hub) SetAsideJournal(ctx context.Context, id string) (journal.Contents, error) {
	match, err := h.Find(ctx, h.config.DB, id)
	if err != nil || match.Status != SetAside {
		return journal.Contents{}, cmp.Or(err, error(ErrNotFound))
	}
	ctx, cancel := context.WithTimeout(ctx, locateTimeout)
	defer cancel()
	book := h.config.Journals.Of(id)
	last, err := book.LastStored(ctx)
	if err != nil {
		return journal.Contents{}, err
	}
	return book.Read(ctx, last)
}
