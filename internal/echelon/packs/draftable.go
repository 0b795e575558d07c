package packs

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
)

// Undraftable says why a valid pack cannot be drafted at its own rounds, and what would mend it. It is empty if it can.
func Undraftable(p *pack.Pack) packfile.Faults {
	var teams, starters, rounds [pack.DivisionCount]int
	lowest := pack.Elite
	for _, team := range p.Teams {
		teams[team.Division]++
		lowest = max(lowest, team.Division)
	}
	for division := range pack.DivisionCount {
		starters[division], rounds[division] = max(p.MostStarters(division), 1), draft.RoundBounds(p, division).Default
	}
	needed := func(rounds [pack.DivisionCount]int) (riders int) {
		for division, count := range teams {
			riders += count * rounds[division]
		}
		return riders
	}
	riders := len(p.Riders)
	if least := needed(starters); riders < least {
		return packfile.Faults{{Code: "tooFewRiders", Value: strconv.Itoa(riders), Want: strconv.Itoa(least), Count: 1, Cause: fmt.Sprintf(
			"there are %d riders, and the teams need %d to start their races: add %d riders and lower the rounds to the races' starters, or remove teams",
			riders, least, least-riders)}}
	}
	// A draft itself takes rounds from its lowest division, down to the starters.
	own := rounds
	own[lowest] = starters[lowest]
	if riders >= needed(own) {
		return nil
	}
	for needed(rounds) > riders {
		widest := lowest
		for division := range pack.DivisionCount {
			if teams[division] > 0 && rounds[division]-starters[division] > rounds[widest]-starters[widest] {
				widest = division
			}
		}
		rounds[widest]--
	}
	var settings []string
	for division := range pack.DivisionCount {
		if teams[division] > 0 && rounds[division] < p.Rounds[division].Default {
			setting := fmt.Sprintf("[divisions.%s] rounds = %d", division, rounds[division])
			if rounds[division] < p.Rounds[division].Min {
				setting += fmt.Sprintf(", min_rounds = %d", rounds[division])
			}
			settings = append(settings, setting)
		}
	}
	return packfile.Faults{{Code: "tooManyRounds", Value: strconv.Itoa(riders), Want: strconv.Itoa(needed(own)), Count: 1, Cause: fmt.Sprintf(
		"there are %d riders, and a draft at the pack's rounds needs %d: add %d riders, or set %s",
		riders, needed(own), needed(own)-riders, strings.Join(settings, " and "))}}
}
