package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

type tuningCommands struct {
	Check    tuningCheckCommand    `cmd:"" help:"Validate a file, and show how it differs from the standard tuning."`
	Export   tuningExportCommand   `cmd:"" help:"Print a tuning as TOML."`
	Import   tuningImportCommand   `cmd:"" help:"Store a file as a server's next tuning."`
	Activate tuningActivateCommand `cmd:"" help:"Make a server's new matches use a tuning."`
	List     tuningListCommand     `cmd:"" help:"List a server's tunings."`
}

type tuningCheckCommand struct {
	File string `arg:"" help:"A TOML file."`
	output
}

func (c *tuningCheckCommand) Run() error {
	draft, err := tuning.ReadFile(c.File)
	if err != nil {
		return err
	}
	standard, err := rts.ShippedTuning(tuning.Standard)
	if err != nil {
		return err
	}
	differences := tuning.Differences(standard, draft.Values)
	return c.print(map[string]any{"differences": differences}, func(w io.Writer) {
		fmt.Fprintf(w, "valid; rows that differ from standard: %d\n", len(differences))
		for _, row := range differences {
			fmt.Fprintf(w, "%s\t%v\t→ %v\t%s\n", row.Key, row.From, row.To, row.Unit)
		}
	})
}

type tuningExportCommand struct {
	Tuning string `arg:"" default:"standard" help:"standard, classic, or the number of a server's tuning."`
	database
}

func (c *tuningExportCommand) Run(ctx context.Context) error {
	draft := tuning.Draft{Name: c.Tuning}
	number, err := strconv.Atoi(c.Tuning)
	if err != nil {
		draft.Values, err = rts.ShippedTuning(c.Tuning)
	} else {
		err = c.with(ctx, func(db *store.DB) error {
			found, err := tuning.Find(ctx, db, number)
			draft = found.Draft()
			return err
		})
	}
	if err != nil {
		return err
	}
	content, err := tuning.Format(draft)
	if err == nil {
		_, err = os.Stdout.Write(content)
	}
	return err
}

// tuningListCommand is also how the commands that change tunings end.
type tuningListCommand struct {
	database
	output
}

func (c *tuningListCommand) Run(ctx context.Context) error {
	return c.listAfter(ctx, func(tuning.Store) error { return nil })
}

func (c *tuningListCommand) listAfter(ctx context.Context, change func(tuning.Store) error) error {
	return c.with(ctx, func(db *store.DB) error {
		if err := change(tuning.Store{DB: db, Clock: clock.System}); err != nil {
			return err
		}
		all, err := tuning.List(ctx, db)
		if err != nil {
			return err
		}
		return c.print(all, func(w io.Writer) {
			fmt.Fprintln(w, "number\tname\tstored\t")
			for _, one := range all {
				fmt.Fprintf(w, "%d\t%s\t%s\t%s\n", one.Number, one.Name, one.Created.Format(time.DateOnly), map[bool]string{true: "active"}[one.Active])
			}
		})
	})
}

type tuningImportCommand struct {
	File     string `arg:"" help:"A TOML file."`
	Activate bool   `help:"Also activate it."`
	tuningListCommand
}

func (c *tuningImportCommand) Run(ctx context.Context) error {
	draft, err := tuning.ReadFile(c.File)
	if err != nil {
		return err
	}
	return c.listAfter(ctx, func(tunings tuning.Store) error {
		number, err := tunings.Add(ctx, "", draft.OrNamed(c.File))
		if err != nil || !c.Activate {
			return err
		}
		return tunings.Activate(ctx, "", number)
	})
}

type tuningActivateCommand struct {
	Number int `arg:"" help:"As in rejeu tuning list."`
	tuningListCommand
}

func (c *tuningActivateCommand) Run(ctx context.Context) error {
	return c.listAfter(ctx, func(tunings tuning.Store) error { return tunings.Activate(ctx, "", c.Number) })
}
