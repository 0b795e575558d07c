package packs

import (
	"fmt"
	"strconv"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// unplayable lists why a valid pack could still not be played on a shared server.
func unplayable(p *pack.Pack) packfile.Faults {
	faults := packfile.Faults{}
	check := func(refused bool, code, cause string, value, want int) {
		if refused {
			faults = append(faults, packfile.Fault{
				Code: code, Value: strconv.Itoa(value), Want: strconv.Itoa(want), Cause: fmt.Sprintf(cause, value, want), Count: 1,
			})
		}
	}
	riderDays, candidates, needed := state.RiderDays(p), 0, 0
	for _, race := range p.Races {
		squad := 0
		for _, division := range race.Divisions {
			squad = max(squad, p.Rounds[division].Max)
		}
		candidates += min(min(race.Places, len(p.Teams))*squad, len(p.Riders))
	}
	var starters [pack.DivisionCount]int
	for division := range pack.DivisionCount {
		starters[division] = max(p.MostStarters(division), 1)
	}
	for _, team := range p.Teams {
		needed += starters[team.Division]
	}
	stored, _ := p.MarshalBinary()
	check(len(p.Teams) > maxUploadTeams, "tooManyTeams", "there are %d teams, and an upload takes %d", len(p.Teams), maxUploadTeams)
	check(len(p.Races) > maxUploadRaces, "tooManyRaces", "there are %d races, and an upload takes %d", len(p.Races), maxUploadRaces)
	check(riderDays > maxRiderDays, "calendarTooHeavy", "the calendar comes to %d rider-days, and an upload takes %d", riderDays, maxRiderDays)
	check(candidates > maxCandidates, "tooManyCandidates", "the races choose their starters among %d riders in all, and an upload takes %d: lower places or max_rounds", candidates, maxCandidates)
	check(len(stored) > maxStoredBytes, "packTooHeavy", "the pack comes to %d kB, and an upload takes %d: use fewer riders or shorter ids", len(stored)/1000, maxStoredBytes/1000)
	check(len(p.Riders) < needed, "tooFewRiders", "there are %d riders, and the teams need %d to start their races", len(p.Riders), needed)
	if len(faults) == 0 {
		setup := draft.Setup{Rules: draft.Version, Pack: p, Mode: draft.ModeMono, Order: draft.OrderSnake, Policy: draft.PolicyCareful}
		for division := range pack.DivisionCount {
			if rounds := p.Rounds[division]; rounds.Min > 0 {
				setup.Rounds[division] = max(rounds.Min, starters[division])
			}
		}
		if _, _, err := draft.Run(&setup); err != nil {
			faults = append(faults, packfile.Fault{Code: "undraftable", Count: 1, Value: err.Error(), Cause: "no draft can start, even at the fewest rounds: " + err.Error()})
		}
	}
	return faults
}
