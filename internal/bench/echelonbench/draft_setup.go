package echelonbench

import (
	"slices"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
)

// Setup is the usual one: mono, snake, careful, and both seeds from one number.
func Setup(p *pack.Pack, seed uint64) *draft.Setup {
	return &draft.Setup{
		Rules: draft.Version, Pack: p, Seed: game.NumberedSeed(seed), CareerSeed: game.NumberedSeed(seed),
		Mode: draft.ModeMono, Order: draft.OrderSnake, Policy: draft.PolicyCareful,
	}
}

// Found adds a balanced team to the setup, with the next free brand and code, and gives it for changes.
// Its budget is the median of its division.
func Found(setup *draft.Setup, division pack.Division) *draft.Founding {
	levels, _ := draft.BudgetLevels(setup.Pack, division)
	founders := len(setup.Founded)
	setup.Founded = append(setup.Founded, draft.Founding{
		Division: division, Focus: pack.FocusBalanced, Budget: levels.Median, Code: freeCode(setup),
		Titles: draft.Brands(setup.Pack, setup.CareerSeed, founders+1)[founders : founders+1], Template: "{1}",
		Colours: [2]string{"#ffd23f", "#14213d"}, Country: "FR",
	})
	return &setup.Founded[founders]
}

// freeCode tries NEW, then NAAA, NAAB and on: more codes than a pack may have teams.
func freeCode(setup *draft.Setup) string {
	code := "NEW"
	for next := 0; ; next++ {
		if !slices.ContainsFunc(setup.Pack.Teams, func(team pack.Team) bool { return team.Code == code }) &&
			!slices.ContainsFunc(setup.Founded, func(other draft.Founding) bool { return other.Code == code }) {
			return code
		}
		code = string([]byte{'N', byte('A' + next/676), byte('A' + next/26%26), byte('A' + next%26)})
	}
}
