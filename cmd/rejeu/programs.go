package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/internal/moat/program"
	"github.com/rejeu/rejeu/internal/moat/program/process"
)

const (
	// programPrefix marks a bot that is a program.
	programPrefix = "exec:"
	maxLogBytes   = 16 << 20
)

// programFlags is embedded by every command that starts a program.
type programFlags struct {
	TurnTime time.Duration `default:"5s" help:"How long a program may take to answer, and twice that for its first turn; 0 is for ever."`
}

func (f programFlags) limit(command process.Command, err error) (process.Command, error) {
	if f.TurnTime < 0 {
		return command, errors.New("--turn-time cannot be negative")
	}
	command.TurnTime = f.TurnTime
	return command, err
}

// starters gives a starter for each of the bots that is a program. Their logs go in a folder, if one is named.
func (f programFlags) starters(bots []string, logs string) (map[string]arena.Starter, error) {
	starters := map[string]arena.Starter{}
	for _, name := range bots {
		text, isProgram := strings.CutPrefix(name, programPrefix)
		if !isProgram {
			continue
		}
		command, err := f.limit(process.Parse(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		starters[name] = func(seed uint64, slot int) (program.Program, error) {
			if logs == "" {
				return command.Start(io.Discard)
			}
			return startLogged(command, filepath.Join(logs, fmt.Sprintf("%d-%d.log", seed, slot)))
		}
	}
	return starters, nil
}

// logged is a program whose standard error is kept in a file, up to a size.
type logged struct {
	*process.Process
	file    *os.File
	written int
}

func startLogged(command process.Command, path string) (_ program.Program, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, fmt.Errorf("folder for logs: %w", err)
	}
	l := new(logged)
	if l.file, err = os.Create(path); err != nil {
		return nil, err
	}
	if l.Process, err = command.Start(l); err != nil {
		return nil, errors.Join(err, l.file.Close())
	}
	return l, nil
}

// Write never fails, since a full disk is no fault of the program.
func (l *logged) Write(data []byte) (int, error) {
	count, _ := l.file.Write(data[:min(len(data), maxLogBytes-l.written)])
	l.written += count
	return len(data), nil
}

func (l *logged) Stop(last []byte) {
	l.Process.Stop(last)
	_ = l.file.Close()
}

// reportFaults tells why each program lost by a fault. The same output is shown once.
func reportFaults(w io.Writer, matches []*arena.Result) {
	const mostShown = 10
	count, shown := 0, map[string]bool{"": true}
	for _, match := range matches {
		for _, player := range match.Players {
			if player.Fault == nil {
				continue
			}
			if count++; count > mostShown {
				continue
			}
			fmt.Fprintf(w, "%s lost the match of seed %d: %v\n", player.Bot, match.Seed, player.Fault)
			if output := player.Fault.Output; !shown[output] {
				shown[output] = true
				fmt.Fprintf(w, "  | %s\n", strings.ReplaceAll(output, "\n", "\n  | "))
			}
		}
	}
	if count > mostShown {
		fmt.Fprintf(w, "and %d more faults, which --json lists\n", count-mostShown)
	}
}
