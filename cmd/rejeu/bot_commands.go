package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/internal/moat/program"
	"github.com/rejeu/rejeu/internal/moat/program/process"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/rts"
)

type botCommands struct {
	Run botRunCommand `cmd:"" help:"Have a program play on a live server, as the account whose API token is in REJEU_TOKEN."`
}

type botRunCommand struct {
	output
	programFlags
	Program []string `arg:"" help:"The program and its arguments; put -- before it if one starts with a dash."`
	Server  string   `default:"http://127.0.0.1:8080" env:"REJEU_SERVER" placeholder:"URL" help:"The server's address (default: ${default})."`
	Games   int      `default:"1" help:"Number of matches, one after the other."`
	Replays string   `placeholder:"DIR" help:"Keep the replays in this folder, with the program's notes."`

	Lobby  string `placeholder:"LINK" xor:"place" help:"Take a seat in this lobby."`
	Ladder bool   `xor:"place" help:"Play rated matches on the ladder of bot accounts."`
	Match  string `placeholder:"ID" xor:"place" help:"Go back to a match that is under way."`

	Against []string  `placeholder:"BOT" group:"Alone against bots" help:"One to three built-in bots (default: easy)."`
	Race    *rts.Race `placeholder:"RACE" group:"Alone against bots" help:"The program's race (default: drawn)."`
	Size    int       `placeholder:"N" group:"Alone against bots" help:"Side of the map, in cells (default: 288)."`
	Seed    *uint64   `placeholder:"N" group:"Alone against bots" help:"Play on the arena's map of this seed, then on the next ones."`
	Speed   float64   `placeholder:"N" group:"Alone against bots" help:"From 0.25 to 32 (default: 1)."`
}

// playedMatch is how a program fared on a server.
type playedMatch struct {
	Match   string    `json:"match"`
	Side    game.Side `json:"side"`
	Result  string    `json:"result"`
	Reason  string    `json:"reason"`
	Ticks   game.Tick `json:"ticks"`
	Orders  int       `json:"orders"`
	Refused int       `json:"refused"`
	// Points is the account's rating after a match of the ladder.
	Points *rating.Points `json:"points,omitempty"`
	Replay string         `json:"replay,omitempty"`
}

func (c *botRunCommand) Validate() error {
	alone := len(c.Against) > 0 || c.Race != nil || c.Size != 0 || c.Seed != nil || c.Speed != 0
	switch {
	case alone && (c.Lobby != "" || c.Ladder || c.Match != ""):
		return errors.New("--against, --race, --size, --seed and --speed do not go with --lobby, --ladder or --match")
	case c.Games < 1 || c.Games > arena.MaxGames:
		return fmt.Errorf("the number of games must be from 1 to %d, not %d", arena.MaxGames, c.Games)
	case c.Games > 1 && c.Match != "":
		return errors.New("--match plays one game")
	}
	return nil
}

func (c *botRunCommand) Run(ctx context.Context) error {
	command, err := c.command()
	if err != nil {
		return err
	}
	token := os.Getenv("REJEU_TOKEN")
	if strings.TrimSpace(token) == "" {
		return fmt.Errorf("REJEU_TOKEN is not set: make an API token at %s", c.page("account"))
	}
	server, err := client.New(c.Server, token)
	if err == nil && c.Replays != "" {
		err = os.MkdirAll(c.Replays, 0o750)
	}
	var result struct {
		Games []playedMatch `json:"games"`
	}
	for i := 0; i < c.Games && err == nil; i++ {
		var played playedMatch
		if played, err = c.play(ctx, server, command, i); played.Result != "" {
			result.Games = append(result.Games, played)
		}
	}
	if c.Lobby != "" && server != nil {
		_ = server.LeaveLobby(context.WithoutCancel(ctx)) // Otherwise the seat lapses by itself.
	}
	if len(result.Games) == 0 {
		return err
	}
	return errors.Join(err, c.print(result, func(w io.Writer) {
		fmt.Fprintln(w, "match\tresult\tby\tminutes\torders\trefused\t")
		for _, m := range result.Games {
			fmt.Fprintf(w, "%s\t%s\t%s\t%.1f\t%d\t%d\t", m.Match, m.Result, m.Reason, (&arena.Result{Ticks: m.Ticks}).Minutes(), m.Orders, m.Refused)
			if m.Points != nil {
				fmt.Fprintf(w, "%d points", *m.Points)
			}
			fmt.Fprintln(w)
		}
	}))
}

func (c *botRunCommand) command() (process.Command, error) {
	if len(c.Program) == 1 {
		return c.limit(process.Parse(strings.TrimPrefix(c.Program[0], programPrefix)))
	}
	return c.limit(process.Find(c.Program...))
}

func (c *botRunCommand) page(path string) string {
	return strings.TrimSuffix(c.Server, "/") + "/" + path
}

func (c *botRunCommand) enter(ctx context.Context, server *client.Client, number int) (string, error) {
	switch {
	case c.Match != "":
		return c.Match, nil
	case c.Lobby != "":
		fmt.Fprintln(os.Stderr, "joining the lobby, to wait for its host to start")
		return server.JoinLobby(ctx, c.Lobby)
	case c.Ladder:
		fmt.Fprintln(os.Stderr, "searching on", c.page("ladder/bots"))
		if number == 0 { // The address may be wrong.
			return server.JoinLadder(ctx)
		}
		return throughCuts(ctx, func() (string, error) { return server.JoinLadder(ctx) })
	}
	solo := client.Solo{Race: c.Race, Opponents: c.Against, Size: c.Size, Speed: c.Speed}
	if c.Seed != nil {
		seed := *c.Seed + uint64(number)
		tile, variant := arena.MapOf(seed, 1+max(len(c.Against), 1))
		solo.Map = &client.Map{Seed: seed, Tile: tile, Variant: variant}
	}
	return server.StartSolo(ctx, solo)
}

func (c *botRunCommand) play(ctx context.Context, server *client.Client, command process.Command, number int) (played playedMatch, err error) {
	// The program starts first, so that one that cannot costs no match.
	started, err := command.Start(os.Stderr)
	if err != nil {
		return played, err
	}
	defer started.Stop(nil)
	switch played.Match, err = c.enter(ctx, server, number); {
	case errors.Is(err, context.Canceled):
		return played, errors.New("interrupted before the match began")
	case err != nil:
		return played, err
	}
	seat := &liveSeat{page: c.page("matches/" + played.Match), Live: program.Live{Player: program.NewPlayer(started, rand.Uint32())}}
	outcome, err := seat.play(ctx, server, played.Match)
	switch {
	case outcome == nil && seat.fault != nil:
		return played, seat.fault
	case outcome == nil && ctx.Err() != nil:
		return played, fmt.Errorf("interrupted: go back to the match with --match %s", played.Match)
	case outcome == nil:
		return played, err
	}
	played.Side, played.Result, played.Reason, played.Ticks = seat.side, seat.result(outcome), outcome.Reason, outcome.Tick
	played.Orders, played.Refused = seat.Given, seat.Refused
	if c.Ladder {
		played.Points, err = throughCuts(ctx, func() (*rating.Points, error) { return pointsAfter(ctx, server, played.Match) })
	}
	if err == nil && c.Replays != "" {
		played.Replay = filepath.Join(c.Replays, played.Match+replay.Extension)
		err = keepReplay(ctx, server, played, seat.Notes())
	}
	return played, errors.Join(seat.fault, err)
}

// throughCuts repeats a call for a minute while the server cannot be reached, so that a cut between two
// matches ends no series and loses no notes.
func throughCuts[T any](ctx context.Context, call func() (T, error)) (T, error) {
	const period, tries = time.Second, 60
	for try := 1; ; try++ {
		reply, err := call()
		refusal, refused := errors.AsType[*client.Error](err)
		if err == nil || refused && refusal.Status < http.StatusInternalServerError || try == tries || clock.Sleep(ctx, period) != nil {
			return reply, err
		}
	}
}

func pointsAfter(ctx context.Context, server *client.Client, match string) (*rating.Points, error) {
	var me struct{ ID string }
	var changes []rating.Change
	err := errors.Join(server.Call(ctx, http.MethodGet, "/api/me", nil, &me), server.Call(ctx, http.MethodGet, "/api/matches/"+match+"/ratings", nil, &changes))
	if i := slices.IndexFunc(changes, func(change rating.Change) bool { return string(change.Account) == me.ID }); i >= 0 {
		return &changes[i].After, nil
	}
	return nil, err
}

func keepReplay(ctx context.Context, server *client.Client, played playedMatch, notes []replay.Note) error {
	file, err := throughCuts(ctx, func() ([]byte, error) { return server.Replay(ctx, played.Match) })
	if err != nil {
		return fmt.Errorf("fetching the replay: %w", err)
	}
	recorded, err := replay.DecodeStored(file)
	if err != nil {
		return err
	}
	recorded.Annotate(notes)
	return recorded.WriteFile(played.Replay)
}
