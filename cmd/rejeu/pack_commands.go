package main

import (
	"fmt"
	"io"
	"os"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

type packCheckCommand struct {
	output
	Path  string `arg:"" name:"dir" help:"A pack's folder, zip or .xlsx workbook."`
	Dates string `enum:",dmy,mdy" default:"" help:"How to read 03/04/2026 when its column does not tell: dmy or mdy."`
}

func (c *packCheckCommand) Run() error {
	open := openPack
	if _, err := os.Stat(c.Path); err == nil {
		open = readPack
	}
	p, err := open(c.Path, c.Dates)
	if err != nil {
		return err
	}
	if faults := packs.Undraftable(p); len(faults) > 0 {
		return fmt.Errorf("pack %s cannot be drafted: %w", c.Path, faults)
	}
	return printPack(c.output, p)
}

type packExportCommand struct {
	output
	Name  string `arg:"" help:"A shipped pack (default, world-2026), or a folder, zip or workbook to write out clean."`
	Dir   string `arg:"" help:"The folder to write."`
	Dates string `enum:",dmy,mdy" default:"" help:"How to read 03/04/2026 when its column does not tell: dmy or mdy."`
	Force bool   `help:"Overwrite the files of a pack already in the folder."`
}

func (c *packExportCommand) Run() error {
	p, err := openPack(c.Name, c.Dates)
	if err != nil {
		return err
	}
	if err := packfile.WriteDir(p, c.Dir, c.Force); err != nil {
		return err
	}
	return printPack(c.output, p)
}

func openPack(nameOrPath, dates string) (*pack.Pack, error) {
	_, absent := os.Stat(nameOrPath)
	if _, shipped := generate.Shipped(nameOrPath); !shipped && absent == nil {
		return readPack(nameOrPath, dates)
	}
	return packfile.Open(nameOrPath)
}

func readPack(path, dates string) (*pack.Pack, error) {
	p, leftOut, err := packfile.Check(path, sheet.DateOrder(dates))
	for _, name := range leftOut {
		fmt.Fprintf(os.Stderr, "left out: %s is not taken for the teams, the riders or the races\n", name)
	}
	return p, err
}

func printPack(out output, p *pack.Pack) error {
	summary := struct {
		ID          string `json:"id"`
		Teams       int    `json:"teams"`
		Riders      int    `json:"riders"`
		Races       int    `json:"races"`
		Fingerprint string `json:"fingerprint"`
	}{p.ID, len(p.Teams), len(p.Riders), len(p.Races), p.Fingerprint()}
	return out.print(summary, func(w io.Writer) {
		fmt.Fprintf(w, "pack\t%s (%s)\nteams\t%d\nriders\t%d\nraces\t%d\nfingerprint\t%s\n",
			p.ID, p.Name, summary.Teams, summary.Riders, summary.Races, summary.Fingerprint)
	})
}
