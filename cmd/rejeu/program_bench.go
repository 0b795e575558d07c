package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/internal/moat/program"
	"github.com/rejeu/rejeu/internal/moat/program/process"
	"github.com/rejeu/rejeu/rts"
)

// promptProgram is the program of "bench program". It reads every line, and thinks of nothing.
type promptProgram struct{}

func (promptProgram) Run() error {
	return client.Serve(os.Stdin, os.Stdout, func(*client.Turn) []rts.Order { return nil })
}

type programBench struct {
	output
	Sizes   []int  `default:"96,128,192,288" help:"Sides of the maps."`
	Games   int    `default:"4" help:"Matches at each size."`
	Against string `default:"hard" help:"The built-in opponent."`
	Program string `placeholder:"PATH" help:"Time this program instead."`
}

const programMethod = "whole matches, one at a time, each with its map to make and its program to start; " +
	"game time over the time that passed, and over the processor time of the arena and the program together"

type programSpeed struct {
	Size      int     `json:"size"`
	Games     int     `json:"games"`
	Minutes   float64 `json:"minutes"`
	Elapsed   float64 `json:"times_real_time"`
	Processor float64 `json:"times_real_time_on_processor"`
}

func (c *programBench) Run(ctx context.Context) error {
	command, err := c.command()
	if err != nil {
		return err
	}
	result := struct {
		Sizes  []programSpeed `json:"sizes"`
		Method string         `json:"method"`
	}{Method: programMethod}
	for _, size := range c.Sizes {
		speed, err := c.measure(ctx, command, size)
		if err != nil {
			return err
		}
		result.Sizes = append(result.Sizes, speed)
	}
	return c.print(result, func(w io.Writer) {
		fmt.Fprintln(w, "size\tmatches\tminutes of play\ttimes real time\tby processor time")
		for _, s := range result.Sizes {
			fmt.Fprintf(w, "%d\t%d\t%.0f\t%.0f\t%.0f\n", s.Size, s.Games, s.Minutes, s.Elapsed, s.Processor)
		}
		fmt.Fprintf(w, "\nMethod: %s.\n", result.Method)
	})
}

func (c *programBench) command() (process.Command, error) {
	if c.Program != "" {
		return process.Parse(c.Program)
	}
	self, err := os.Executable()
	if err != nil {
		return process.Command{}, err
	}
	return process.Find(self, "prompt")
}

func (c *programBench) measure(ctx context.Context, command process.Command, size int) (programSpeed, error) {
	const name = "program"
	tuning, err := rts.ShippedTuning("standard")
	if err != nil {
		return programSpeed{}, err
	}
	var started []*process.Process
	series := arena.Series{Bots: []string{name, c.Against}, Games: c.Games, Seed: 1, Size: size, Tuning: tuning, Parallel: 1}
	series.Programs = map[string]arena.Starter{name: func(uint64, int) (program.Program, error) {
		p, err := command.Start(io.Discard)
		started = append(started, p)
		return p, err
	}}
	start, before := time.Now(), spare.Host.ProcessTime()
	matches, err := series.Play(ctx, func(*arena.Result) {})
	if err != nil {
		return programSpeed{}, err
	}
	elapsed, used := time.Since(start), spare.Host.ProcessTime()-before
	speed := programSpeed{Size: size, Games: len(matches)}
	for i, match := range matches {
		if fault := match.Players[0].Fault; fault != nil {
			return speed, fault
		}
		speed.Minutes += match.Minutes()
		used += started[i].ProcessorTime()
	}
	speed.Elapsed, speed.Processor = speed.Minutes/elapsed.Minutes(), speed.Minutes/used.Minutes()
	return speed, nil
}
