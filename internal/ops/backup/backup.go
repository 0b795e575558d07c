// Package backup saves a server to one zip file while it runs, and restores it on either database.
//
// Journals are read before SQL, so a match that ends in between is already settled there. The other
// order could lose a match whose journal was freed in between. Those of the matches that started in
// between are read after SQL, which may say that they have one.
package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/rejeu/rejeu/internal/base/version"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	format       = 1
	manifestFile = "manifest.json"
)

// Manifest describes a backup.
type Manifest struct {
	Format  int       `json:"format"`
	Program string    `json:"program"`
	Made    time.Time `json:"made"`
	Schema  int64     `json:"schema"`
	// Matches have their journal in the backup. Those of Damaged have lost its end, or all of it.
	Matches []string `json:"matches"`
	Damaged []string `json:"damaged"`
}

func tableFile(table string) string   { return "tables/" + table + ".jsonl" }
func journalFile(match string) string { return "journals/" + match + ".json" }

// Write saves a server.
func Write(ctx context.Context, w io.Writer, db *store.DB, journals *journal.Store) error {
	archive := zip.NewWriter(w)
	manifest := Manifest{Format: format, Program: version.String(), Made: time.Now().UTC(), Matches: []string{}, Damaged: []string{}}
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: manifest.Made})
	}
	add := func(name string, value any) error {
		file, err := create(name)
		if err != nil {
			return err
		}
		return json.NewEncoder(file).Encode(value)
	}

	done := map[string]bool{}
	addJournals := func() error {
		matches, err := store.All[string](ctx, db, `SELECT id FROM matches WHERE status IN ($1, $2) ORDER BY id`, hub.Live, hub.SetAside)
		for _, match := range matches {
			if done[match] {
				continue
			}
			copied, err := copyJournal(ctx, journals.Of(match))
			if errors.Is(err, journal.ErrDamaged) {
				var remains journal.Remains
				remains, err = salvageJournal(ctx, db, journals.Of(match), match)
				copied, done[match] = remains.Contents, true
				if !remains.Whole {
					manifest.Damaged = append(manifest.Damaged, match)
				}
			}
			if errors.Is(err, journal.ErrUnopened) || errors.Is(err, errFreed) || errors.Is(err, hub.ErrNotFound) {
				continue
			}
			if err == nil {
				manifest.Matches = append(manifest.Matches, match)
				err = add(journalFile(match), copied)
			}
			if err != nil {
				return fmt.Errorf("match %s: %w", match, err)
			}
			done[match] = true
		}
		return err
	}
	err := addJournals()
	if err != nil {
		return err
	}
	if manifest.Schema, err = db.Dump(ctx, func(table string) (io.Writer, error) { return create(tableFile(table)) }); err != nil {
		return err
	}
	if err := addJournals(); err != nil {
		return err
	}
	if err := add(manifestFile, manifest); err != nil {
		return err
	}
	return archive.Close()
}

// File is a backup that has been read to its end and found whole.
type File struct {
	Manifest
	archive *zip.ReadCloser
}

// Open checks a backup.
func Open(path string) (*File, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, fmt.Errorf("%s is not a backup, or is cut short", path)
	} else if err != nil {
		return nil, err
	}
	file := &File{archive: archive}
	if err := file.check(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), archive.Close())
	}
	return file, nil
}

func (f *File) check() error {
	if err := f.decode(manifestFile, &f.Manifest); errors.Is(err, fs.ErrNotExist) {
		return errors.New("this zip is not a backup")
	} else if err != nil {
		return fmt.Errorf("its manifest is damaged: %w", err)
	}
	if f.Format != format {
		return fmt.Errorf("its format is %d, and this program reads %d: upgrade rejeu", f.Format, format)
	}
	for _, part := range f.archive.File {
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, content) // the checksum is compared at the end
			err = errors.Join(err, content.Close())
		}
		if err != nil {
			return fmt.Errorf("%.80q is damaged: %w", part.Name, err)
		}
	}
	return nil
}

func (f *File) decode(name string, into any) error {
	content, err := f.archive.Open(name)
	if err != nil {
		return err
	}
	defer content.Close()
	return json.NewDecoder(content).Decode(into)
}

// Close releases the file.
func (f *File) Close() error { return f.archive.Close() }

// Restore fills an empty database and a bus that knows none of the backup's matches. SQL comes last
// and all at once, so a server never starts on half a restoration.
func (f *File) Restore(ctx context.Context, location string, journals *journal.Store) error {
	db, err := store.OpenEmpty(ctx, location, f.Schema)
	if err != nil {
		return err
	}
	defer db.Close()
	for _, match := range f.Matches {
		var copied journal.Contents
		if err = f.decode(journalFile(match), &copied); err == nil {
			err = restoreJournal(ctx, journals.Of(match), copied)
		}
		if err != nil {
			return fmt.Errorf("match %.64s: %w", match, err)
		}
	}
	for _, match := range f.Damaged {
		if err := journals.Of(match).MarkCut(ctx); err != nil {
			return fmt.Errorf("match %.64s: %w", match, err)
		}
	}
	return db.Load(ctx, func(table string) (io.ReadCloser, error) { return f.archive.Open(tableFile(table)) })
}
