// Package moat starts matches of Moat: it turns who plays what into a setup, and has the hub host it.
package moat

import (
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/rts"
)

// RandomRace asks for a race drawn when the match starts.
const RandomRace = "random"

// What players choose from.
var (
	Races = []string{rts.Humans.String(), rts.Elves.String(), rts.Dwarves.String(), rts.Demons.String()}
	Sizes = []int{48, 96, 144, 192, rts.DefaultSize}
	Bots  = append(slices.DeleteFunc(bot.Names(), func(name string) bool { return name == bot.Idle }), bot.Idle) // the idle one last
)

// Refusals of a plan.
var (
	ErrRace  = fault.Invalid("unknownRace", "unknown race: choose from {choices}")
	ErrBot   = fault.Invalid("unknownBot", "unknown bot: choose from {choices}")
	ErrSize  = fault.Invalid("mapSize", "a map is {min} to {max} cells wide").With("min", rts.MinSize, "max", rts.MaxSize)
	ErrSetup = fault.Invalid("moatSetup", "this match cannot be set up: {reason}")
)

// Plan is a match as people ask for it.
type Plan struct {
	Sides []Side
	// Size is rts.DefaultSize if 0.
	Size int
	// Tuning is a number, or tuning.Active.
	Tuning int
	// Tile is the world tile at stake. Without one, a tile and a variant are drawn.
	Tile *int
	// Private keeps the match and its replay to those who have the link.
	Private bool
	// Ranked fixes the map's size and the tuning, and leaves the world alone.
	Ranked bool
	// Host may pause the match and set its speed. A lone player always may.
	Host account.ID
	// Watching is what each player has agreed to show spectators.
	Watching map[account.ID]protocol.Watching
	// Labels are public, and go to the players and into the replay.
	Labels map[string]string
}

// Side is commanded by its players, or else by a bot.
type Side struct {
	// Race is a race's name. It is drawn if empty or RandomRace.
	Race    string
	Team    int
	Players []account.ID
	Bot     string
}

// CheckRace refuses what is neither a race nor RandomRace.
func CheckRace(name string) error {
	_, err := drawRace(name, new(random.Stream))
	return err
}

// CheckBot refuses the name of no bot. An empty name means no bot, and is fine.
func CheckBot(name string) error {
	if name != "" && !slices.Contains(Bots, name) {
		return ErrBot.With("choices", strings.Join(Bots, ", "))
	}
	return nil
}

func drawRace(name string, dice *random.Stream) (race rts.Race, err error) {
	if name == "" || name == RandomRace {
		return randomRace(dice), nil
	}
	if race.UnmarshalText([]byte(name)) != nil {
		return 0, ErrRace.With("choices", strings.Join(Races, ", ")+", "+RandomRace)
	}
	return race, nil
}

func randomRace(dice *random.Stream) rts.Race { return rts.Race(dice.Below(len(Races))) }

func (p Plan) people() []account.ID {
	var people []account.ID
	for _, side := range p.Sides {
		people = append(people, side.Players...)
	}
	return people
}

// policy is what a dropped connection does to the match.
func (p Plan) policy() table.Policy {
	switch {
	case len(p.people()) == 1:
		return table.Solo
	case p.Tile != nil:
		return table.Forfeit
	default:
		return table.PauseAndVote
	}
}
