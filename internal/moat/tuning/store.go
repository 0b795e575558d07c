// Package tuning keeps Moat's tunings in SQL, and reads and writes them as TOML.
//
// A stored tuning never changes. A match copies one into its setup, so activating another touches
// no running match and no replay.
package tuning

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// The tunings that come with the program.
const (
	Standard = "standard"
	Classic  = "classic"
)

// Limits, in characters.
const (
	MaxName = 40
	MaxNote = 1000
)

// Active stands for the number of whichever tuning is active.
const Active = 0

// Refusals of the store.
var (
	ErrUnknown = fault.NotFound("unknownTuning", "there is no tuning number {number}")
	ErrLabel   = fault.Invalid("tuningLabel", "a tuning needs a name of at most {name} characters, and its note has at most {note}").
			With("name", MaxName, "note", MaxNote)
)

// Draft is a tuning that has no number yet.
type Draft struct {
	Name, Note string
	Values     rts.Tuning
}

// OrNamed names a draft after its file, unless it has a name.
func (d Draft) OrNamed(file string) Draft {
	if d.Name == "" {
		d.Name = fmt.Sprintf("%.*s", MaxName, strings.TrimSuffix(filepath.Base(file), ".toml"))
	}
	return d
}

// Summary describes a stored tuning.
type Summary struct {
	Number  int       `json:"number"`
	Name    string    `json:"name"`
	Note    string    `json:"note"`
	Shipped bool      `json:"shipped" doc:"It came with the program."`
	Author  string    `json:"author,omitempty"`
	Created time.Time `json:"created"`
	Active  bool      `json:"active"`
}

// Tuning is a stored tuning, with a value for every row.
type Tuning struct {
	Summary
	Values rts.Tuning
}

// Draft gives the tuning without its number and history.
func (t Tuning) Draft() Draft { return Draft{t.Name, t.Note, t.Values} }

const (
	activeNumber   = `(SELECT tuning FROM tuning_activations ORDER BY position DESC LIMIT 1)`
	summaryColumns = `number, tunings.name, note, shipped, COALESCE(users.name, '') AS author, tunings.created_at, number = ` + activeNumber + ` AS active`
	fromTunings    = ` FROM tunings LEFT JOIN users ON users.id = author_id `
)

// Find gives the tuning of that number, or the Active one.
func Find(ctx context.Context, q store.Querier, number int) (Tuning, error) {
	found, err := store.OneOr[struct {
		Summary
		Content store.JSON[rts.Tuning]
	}](ctx, q, ErrUnknown.With("number", number), `SELECT `+summaryColumns+`, content`+fromTunings+`WHERE number = COALESCE(NULLIF(CAST($1 AS BIGINT), 0), `+activeNumber+`)`, number)
	values := rts.Tuning{}
	for _, row := range rows() {
		values[row.Key] = valueOf(found.Content.Value, row)
	}
	return Tuning{found.Summary, values}, err
}

// List gives every tuning, newest first.
func List(ctx context.Context, q store.Querier) ([]Summary, error) {
	return store.All[Summary](ctx, q, `SELECT `+summaryColumns+fromTunings+`ORDER BY number DESC`)
}

// Offered gives the tunings that players choose from: the active one, then those that are shipped.
func Offered(ctx context.Context, q store.Querier) ([]Summary, error) {
	return store.All[Summary](ctx, q, `SELECT `+summaryColumns+fromTunings+`
		WHERE number = `+activeNumber+` OR number IN (SELECT MAX(number) FROM tunings WHERE shipped GROUP BY name)
		ORDER BY number <> `+activeNumber+`, number`)
}

// Activation is one line of the history.
type Activation struct {
	Number int       `json:"number"`
	Name   string    `json:"name"`
	Admin  string    `json:"admin,omitempty"`
	At     time.Time `json:"at"`
}

// History gives the last activations, newest first.
func History(ctx context.Context, q store.Querier) ([]Activation, error) {
	return store.All[Activation](ctx, q, `
		SELECT number, tunings.name, COALESCE(users.name, '') AS admin, activated_at AS at
		FROM tuning_activations JOIN tunings ON number = tuning LEFT JOIN users ON users.id = admin_id
		ORDER BY position DESC LIMIT 100`)
}

// Store changes the tunings of a database. An author or admin is empty for the command line.
type Store struct {
	DB    *store.DB
	Clock clock.Clock
}

// Add stores a valid tuning and gives its number. It does not activate it.
func (s Store) Add(ctx context.Context, author account.ID, draft Draft) (number int, err error) {
	draft.Name = strings.TrimSpace(draft.Name)
	if draft.Name == "" || utf8.RuneCountInString(draft.Name) > MaxName || strings.ContainsFunc(draft.Name, unicode.IsControl) ||
		utf8.RuneCountInString(draft.Note) > MaxNote || strings.ContainsRune(draft.Note, 0) {
		return 0, ErrLabel
	}
	if found := flawOf(draft.Values); found != nil {
		return 0, found.refusal(0)
	}
	err = s.DB.Tx(ctx, func(tx *store.Tx) error {
		number, err = s.insert(ctx, tx, author, draft, false)
		return err
	})
	return number, err
}

// Activate makes new matches use a tuning. Rolling back is activating an earlier one.
func (s Store) Activate(ctx context.Context, admin account.ID, number int) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		found, err := Find(ctx, tx, number)
		if err != nil || found.Active {
			return err
		}
		return s.activate(ctx, tx, admin, number)
	})
}

// Install stores the shipped tunings that the database lacks. A server that played the last
// edition of one moves on to the new, and a new server starts on the standard one. An admin who has
// gone back to an older edition keeps it.
func (s Store) Install(ctx context.Context) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		if err := s.install(ctx, tx, Standard); err != nil {
			return err
		}
		return s.install(ctx, tx, Classic)
	})
}

func (s Store) install(ctx context.Context, tx *store.Tx, name string) error {
	values, err := rts.ShippedTuning(name)
	if err != nil {
		return err
	}
	editions, err := store.All[store.JSON[rts.Tuning]](ctx, tx, `SELECT content FROM tunings WHERE shipped AND name = $1`, name)
	if err != nil {
		return err
	}
	for _, edition := range editions {
		if len(Differences(edition.Value, values)) == 0 {
			return nil
		}
	}
	keepsAnother, err := store.One[bool](ctx, tx, `
		SELECT EXISTS (SELECT 1 FROM tunings WHERE number = `+activeNumber+`
			AND number <> (SELECT COALESCE(MAX(number), 0) FROM tunings WHERE shipped AND name = $1))`, name)
	if err != nil {
		return err
	}
	number, err := s.insert(ctx, tx, "", Draft{Name: name, Values: values}, true)
	if err != nil || keepsAnother {
		return err
	}
	return s.activate(ctx, tx, "", number)
}

func (s Store) insert(ctx context.Context, tx *store.Tx, author account.ID, draft Draft, shipped bool) (int, error) {
	return store.One[int](ctx, tx, `
		INSERT INTO tunings (number, name, note, shipped, author_id, created_at, content)
		VALUES ((SELECT COALESCE(MAX(number), 0) + 1 FROM tunings), $1, $2, $3, NULLIF($4, ''), $5, $6) RETURNING number`,
		draft.Name, draft.Note, shipped, author, s.Clock.Now(), store.JSON[rts.Tuning]{Value: draft.Values})
}

func (s Store) activate(ctx context.Context, tx *store.Tx, admin account.ID, number int) error {
	return tx.Exec(ctx, `
		INSERT INTO tuning_activations (position, tuning, admin_id, activated_at)
		VALUES ((SELECT COALESCE(MAX(position), 0) + 1 FROM tuning_activations), $1, NULLIF($2, ''), $3)`, number, admin, s.Clock.Now())
}
