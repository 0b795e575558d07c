// Package packs is the catalogue of Echelon's packs: those that ship with the program, those in the
// host's folder, and each account's uploads.
package packs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/store"
)

// MaxUploads is how many packs one account may keep.
const MaxUploads = 20

// The refusals of the catalogue.
var (
	ErrNotFound       = fault.NotFound("packNotFound", "there is no such pack")
	ErrTooManyUploads = fault.Conflict("tooManyPacks", "an account keeps at most {limit} packs: delete one first")
)

// Origin says where a pack comes from.
type Origin string

// The origins. Only its owner sees an upload.
const (
	Shipped  Origin = "shipped"
	Hosted   Origin = "hosted"
	Uploaded Origin = "uploaded"
)

const uploadPrefix = "upload."

// Entry describes a pack. Its Key is safe in a URL.
type Entry struct {
	Key         string `json:"key"`
	Name        string `json:"name"`
	Season      int    `json:"season"`
	Teams       int    `json:"teams"`
	Riders      int    `json:"riders"`
	Races       int    `json:"races"`
	Fingerprint string `json:"fingerprint"`
	Origin      Origin `json:"origin" enum:"shipped,hosted,uploaded"`
}

func entryOf(key string, p *pack.Pack, origin Origin) Entry {
	return Entry{key, p.Name, p.Season, len(p.Teams), len(p.Riders), len(p.Races), p.Fingerprint(), origin}
}

// Catalogue finds packs by key.
type Catalogue struct {
	db      *store.DB
	clock   clock.Clock
	entries []Entry
	common  map[string]*pack.Pack
	// importing holds a token for each import being read.
	importing chan struct{}
}

// New opens the catalogue. The host's folder is optional, and is read once, now.
func New(db *store.DB, clock clock.Clock, folder string) (*Catalogue, error) {
	c := &Catalogue{db: db, clock: clock, common: map[string]*pack.Pack{}, importing: make(chan struct{}, importsAtOnce)}
	for _, id := range generate.ShippedIDs() {
		shipped, _ := generate.Shipped(id)
		c.offer(id, shipped, Shipped)
	}
	if folder != "" {
		if err := c.offerFolder(folder); err != nil {
			return nil, fmt.Errorf("--packs: %w", err)
		}
	}
	return c, nil
}

func (c *Catalogue) offer(key string, p *pack.Pack, origin Origin) {
	c.common[key], c.entries = p, append(c.entries, entryOf(key, p, origin))
}

const entryColumns = `'` + uploadPrefix + `' || id AS key, name, season, teams, riders, races, fingerprint, '` + string(Uploaded) + `' AS origin`

// List gives the packs that the account may use: the shipped ones, the host's, then its own.
func (c *Catalogue) List(ctx context.Context, owner account.ID) ([]Entry, error) {
	uploads, err := store.All[Entry](ctx, c.db, `SELECT `+entryColumns+` FROM packs WHERE account_id = $1 ORDER BY created_at, id`, owner)
	return slices.Concat(c.entries, uploads), err
}

// OriginOf says where the pack with that key comes from.
func (c *Catalogue) OriginOf(key string) Origin {
	return c.originWhere(func(entry Entry) bool { return entry.Key == key })
}

// OriginOfContent is for a pack whose key is not known. Whatever its name, it is an upload unless the server offers the very same.
func (c *Catalogue) OriginOfContent(fingerprint string) Origin {
	return c.originWhere(func(entry Entry) bool { return entry.Fingerprint == fingerprint })
}

func (c *Catalogue) originWhere(matches func(Entry) bool) Origin {
	if at := slices.IndexFunc(c.entries, matches); at >= 0 {
		return c.entries[at].Origin
	}
	return Uploaded
}

// Get gives a pack, which the caller must not change.
func (c *Catalogue) Get(ctx context.Context, owner account.ID, key string) (*pack.Pack, error) {
	if p, found := c.common[key]; found {
		return p, nil
	}
	content, err := store.OneOr[[]byte](ctx, c.db, ErrNotFound, `SELECT content FROM packs WHERE id = $1 AND account_id = $2`, uploadID(key), owner)
	if err != nil {
		return nil, err
	}
	p := new(pack.Pack)
	if err := p.UnmarshalBinary(content); err != nil {
		return nil, err
	}
	return p, nil
}

// Add keeps a valid pack for the account. Adding the same pack again gives the first entry.
func (c *Catalogue) Add(ctx context.Context, owner account.ID, p *pack.Pack) (entry Entry, err error) {
	content, err := p.MarshalBinary()
	if err != nil {
		return Entry{}, err
	}
	fresh := entryOf(uploadPrefix+store.NewID(), p, Uploaded)
	err = c.db.Tx(ctx, func(tx *store.Tx) error {
		kept, err := store.All[Entry](ctx, tx, `SELECT `+entryColumns+` FROM packs WHERE account_id = $1`, owner)
		if err != nil {
			return err
		}
		if same := slices.IndexFunc(kept, func(e Entry) bool { return e.Fingerprint == fresh.Fingerprint }); same >= 0 {
			entry = kept[same]
			return nil
		}
		if len(kept) >= MaxUploads {
			return ErrTooManyUploads.With("limit", MaxUploads)
		}
		entry = fresh
		return tx.Exec(ctx, `
			INSERT INTO packs (id, account_id, name, season, teams, riders, races, fingerprint, content, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
			uploadID(entry.Key), owner, entry.Name, entry.Season, entry.Teams, entry.Riders, entry.Races, entry.Fingerprint, content, c.clock.Now())
	})
	return entry, err
}

// Delete removes one of the account's uploads. Drafts and careers keep their own copy.
func (c *Catalogue) Delete(ctx context.Context, owner account.ID, key string) error {
	return store.ChangeOr(ctx, c.db, ErrNotFound, `DELETE FROM packs WHERE id = $1 AND account_id = $2`, uploadID(key), owner)
}

// uploadID is empty, and so matches no row, for a key that is not an upload's.
func uploadID(key string) string {
	id, found := strings.CutPrefix(key, uploadPrefix)
	if !found || strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return ""
	}
	return id
}
