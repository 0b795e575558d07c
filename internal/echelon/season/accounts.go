package season

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	prizePerPoint = 200 * pack.Euro
	// runningPercent of the sponsor's budget pays for staff and equipment.
	runningPercent = 15
)

// travelPerRiderDay is indexed by the team's division.
var travelPerRiderDay = [pack.DivisionCount]pack.Cents{900 * pack.Euro, 450 * pack.Euro, 150 * pack.Euro}

// Accounts gives the team's accounts so far.
func (s *Season) Accounts(team Team) state.Accounts { return s.teams[team].Accounts }

func (s *Season) openAccounts(team Team) {
	accounts, budget := &s.teams[team].Accounts, s.world.Pack.Teams[team].Budget
	accounts.Sponsor, accounts.Running = budget, budget*runningPercent/100
	for _, rider := range s.world.Squads[team] {
		accounts.Salaries += s.world.Pack.Riders[rider].Salary
	}
}

// pay enters a race in the team's accounts, and writes the prize into its place.
func (s *Season) pay(place *state.TeamPlace) {
	accounts, race := &s.teams[place.Team].Accounts, s.race()
	place.Prize = prizePerPoint * pack.Cents(place.Points)
	accounts.Prizes += place.Prize
	accounts.Travel += travelPerRiderDay[s.division(place.Team)] * pack.Cents(len(race.Stages)*race.Starters)
}
