package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
)

// draftFlags describe a draft.
type draftFlags struct {
	Pack   string         `default:"default" placeholder:"NAME_OR_DIR" help:"A shipped pack (default, world-2026), or a pack's folder, zip or workbook."`
	Seed   uint64         `default:"1" help:"Draws the order of the teams."`
	Mode   draft.Mode     `default:"mono" enum:"mono,pro" help:"mono: each division drafts alone. pro: elite and pro draft together."`
	Order  draft.Order    `default:"snake" enum:"snake,classic" help:"snake reverses every other round; classic does not."`
	Policy draft.Policy   `default:"careful" enum:"careful,classic" help:"How the computer keeps to the budget: careful or classic."`
	Found  string         `placeholder:"DIVISION:LEVEL" help:"Found a team, as in elite:median. Levels: low, median, high. A third part sets its focus: pro:low:gc."`
	Rounds map[string]int `placeholder:"DIVISION=N" mapsep:"," help:"Rounds by division, as in elite=20,pro=14."`
}

func (f *draftFlags) setup() (*draft.Setup, error) {
	p, err := packfile.Open(f.Pack)
	if err != nil {
		return nil, err
	}
	setup := echelonbench.Setup(p, f.Seed)
	setup.Mode, setup.Order, setup.Policy = f.Mode, f.Order, f.Policy
	for name, rounds := range f.Rounds {
		var division pack.Division
		if err := division.UnmarshalText([]byte(name)); err != nil {
			return nil, fmt.Errorf("--rounds: %w", err)
		}
		if rounds < 1 {
			return nil, fmt.Errorf("--rounds: division %s needs at least one round, not %d", division, rounds)
		}
		setup.Rounds[division] = rounds
	}
	if f.Found != "" {
		if err := found(setup, f.Found); err != nil {
			return nil, fmt.Errorf("--found: %w", err)
		}
	}
	return setup, nil
}

func found(setup *draft.Setup, request string) error {
	divisionName, rest, _ := strings.Cut(request, ":")
	level, focus, hasFocus := strings.Cut(rest, ":")
	var division pack.Division
	if err := division.UnmarshalText([]byte(divisionName)); err != nil {
		return err
	}
	founding := echelonbench.Found(setup, division)
	levels, _ := draft.BudgetLevels(setup.Pack, division)
	switch level {
	case "low":
		founding.Budget = levels.Low
	case "high":
		founding.Budget = levels.High
	case "median", "":
	default:
		return fmt.Errorf("unknown budget level %.40q: use low, median or high", level)
	}
	if hasFocus {
		return founding.Focus.UnmarshalText([]byte(focus))
	}
	return nil
}

type draftRunCommand struct {
	output
	draftFlags
	Picks bool `help:"List every pick under the table of teams."`
}

type draftedTeam struct {
	ID          string        `json:"id"`
	Name        string        `json:"name"`
	Division    pack.Division `json:"division"`
	Focus       pack.Focus    `json:"focus"`
	Rounds      int           `json:"rounds"`
	Budget      pack.Cents    `json:"budget"`
	DraftBudget pack.Cents    `json:"draft_budget"`
	Spent       pack.Cents    `json:"spent"`
}

type draftedPick struct {
	Team  string `json:"team"`
	Rider string `json:"rider"`
}

func (c *draftRunCommand) Run() error {
	setup, err := c.setup()
	if err != nil {
		return err
	}
	runtime.GC() // so that the garbage of reading the files is not timed
	start := time.Now()
	plan, picks, err := draft.Run(setup)
	if err != nil {
		return err
	}
	teams, named := make([]draftedTeam, len(plan.Pack.Teams)), make([]draftedPick, len(picks))
	for i, team := range plan.Pack.Teams {
		teams[i] = draftedTeam{team.ID, team.Name, team.Division, team.Focus, plan.Rounds[i], team.Budget, plan.DraftBudget(i), 0}
	}
	for i, pick := range picks {
		rider := &plan.Pack.Riders[pick.Rider]
		teams[pick.Team].Spent += rider.Salary
		named[i] = draftedPick{teams[pick.Team].ID, rider.ID}
	}
	elapsedMs := time.Since(start).Seconds() * 1000

	return c.print(map[string]any{"teams": teams, "picks": named, "draft_ms": elapsedMs}, func(w io.Writer) {
		fmt.Fprintln(w, "team\tdivision\tfocus\trounds\tdraft budget\tspent\t")
		for _, t := range teams {
			fmt.Fprintf(w, "%s\t%s\t%s\t%d\t%s\t%s\t%d %%\n", t.Name, t.Division, t.Focus, t.Rounds, t.DraftBudget, t.Spent, 100*t.Spent/t.DraftBudget)
		}
		if c.Picks {
			fmt.Fprintln(w, "\npick\tteam\trider\tbest on\tsalary")
			for i, pick := range picks {
				rider := plan.Pack.Riders[pick.Rider]
				fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%s\n", i+1, teams[pick.Team].Name, rider.Name, rider.Ratings.BestTerrain(), rider.Salary)
			}
		}
		fmt.Fprintf(w, "\n%d picks in %.1f ms\n", len(picks), elapsedMs)
	})
}

type draftBenchCommand struct {
	output
	Pack  []string `default:"default,world-2026" placeholder:"NAME_OR_DIR" help:"The packs to draft."`
	Seeds uint64   `default:"8" help:"Drafts of each pack under each policy, up to 1000."`
}

const draftBenchMethod = "The computer plays every team, with one founded in the top division at the median budget; mono, snake, " +
	"seeds from 1. Time is the median of whole drafts, planning included. Cover counts the elite and pro squads with a " +
	"climber and a cobbles rider. Spread is the standard deviation of a division's strengths (two best aptitudes), " +
	"averaged over terrains. Growth compares generated packs of 3,008 and 30,080 riders."

func (c *draftBenchCommand) Run() error {
	if c.Seeds < 1 || c.Seeds > 1000 {
		return errors.New("--seeds must be from 1 to 1000")
	}
	var rows []echelonbench.DraftFigures
	for _, name := range c.Pack {
		p, err := packfile.Open(name)
		if err != nil {
			return err
		}
		for _, policy := range []draft.Policy{draft.PolicyCareful, draft.PolicyClassic} {
			row, err := c.measure(p, policy)
			if err != nil {
				return err
			}
			rows = append(rows, row)
		}
	}
	small, smallErr := c.measure(generate.Tight(1, 1), draft.PolicyCareful)
	large, largeErr := c.measure(generate.Tight(1, 10), draft.PolicyCareful)
	if err := errors.Join(smallErr, largeErr); err != nil {
		return err
	}
	growth := large.DraftMs / small.DraftMs
	return c.print(map[string]any{"rows": rows, "growth": growth, "method": draftBenchMethod}, func(w io.Writer) {
		fmt.Fprintln(w, "pack\tpolicy\tpicks\tms\tover budget\tworst\tcover\tspread by division")
		for _, r := range rows {
			fmt.Fprintf(w, "%s\t%s\t%d\t%.2f\t%d of %d\t%.3f\t%d of %d\t", r.Pack, r.Policy, r.Picks, r.DraftMs, r.OverBudget, r.Teams, r.WorstRatio, r.Covered, r.TopTeams)
			for division := range pack.DivisionCount {
				if spread, exists := r.Spread[division]; exists {
					fmt.Fprintf(w, "%s %.2f  ", division, spread)
				}
			}
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "\nTen times the riders and teams take %.1f times as long.\n\n%s\n", growth, draftBenchMethod)
	})
}

func (c *draftBenchCommand) measure(p *pack.Pack, policy draft.Policy) (echelonbench.DraftFigures, error) {
	top := pack.Continental
	for _, team := range p.Teams {
		top = min(top, team.Division)
	}
	var setups []*draft.Setup
	for seed := range c.Seeds {
		setup := echelonbench.Setup(p, seed+1)
		setup.Policy = policy
		echelonbench.Found(setup, top)
		setups = append(setups, setup)
	}
	return echelonbench.MeasureDrafts(setups)
}
