package journal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
)

const (
	contentsMagic = "REJEU JOURNAL 1\n"
	// maxContentsBytes is several times the snapshot of a match that lasts a day.
	maxContentsBytes = 64 << 20
)

// Contents are all that a match is rebuilt from.
type Contents struct {
	Setup, Snapshot []byte
	// Entries follow the snapshot.
	Entries []Entry
}

// Read gives the contents of a journal up to an entry.
func (j *Journal) Read(ctx context.Context, last Entry) (Contents, error) {
	var contents Contents
	reads, ctx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) { contents.Setup, err = j.Get(ctx, last.Setup); return err })
	reads.Go(func() (err error) { contents.Snapshot, err = j.Get(ctx, last.Snapshot); return err })
	reads.Go(func() (err error) { contents.Entries, err = j.Since(ctx, last); return err })
	err := reads.Wait()
	return contents, err
}

func (contents *Contents) visit(c *codec.Codec) {
	codec.Data(c, &contents.Setup)
	codec.Data(c, &contents.Snapshot)
	const mostEntries = math.MaxUint16
	codec.Slice(c, &contents.Entries, mostEntries, func(entry *Entry) { entry.visit(c) })
}

// Encode gives a file for a bug report.
func (contents *Contents) Encode() []byte {
	c := codec.Writer(nil)
	contents.visit(c)
	return append([]byte(contentsMagic), compress.Quick(c.Bytes())...)
}

// DecodeContents reads back what Encode gave.
func DecodeContents(file []byte) (contents Contents, err error) {
	packed, ok := bytes.CutPrefix(file, []byte(contentsMagic))
	if !ok {
		return contents, errors.New("not a journal, or one of a newer version")
	}
	plain, err := compress.Expand(packed, maxContentsBytes)
	if err == nil {
		c := codec.Reader(plain)
		contents.visit(c)
		err = c.Finish()
	}
	if err != nil {
		return contents, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return contents, nil
}
