package season

import "github.com/rejeu/rejeu/draft/pack"

const (
	prizePerPoint = 200 * pack.Euro
	// runningPercent of the sponsor's budget pays for staff and equipment.
	runningPercent = 15
)

// travelPerRiderDay is indexed by the team's division.
var travelPerRiderDay = [pack.DivisionCount]pack.Cents{900 * pack.Euro, 450 * pack.Euro, 150 * pack.Euro}

// Accounts are a team's for the season. Sponsor, Salaries and Running are the whole year's; Prizes
// and Travel grow with every race.
type Accounts struct {
	Sponsor, Prizes           pack.Cents
	Salaries, Running, Travel pack.Cents
}

// Balance is income less expenses.
func (a Accounts) Balance() pack.Cents {
	return a.Sponsor + a.Prizes - a.Salaries - a.Running - a.Travel
}

// Accounts gives the team's accounts so far.
func (s *Season) Accounts(team Team) Accounts {
	budget := s.world.Pack.Teams[team].Budget
	accounts := Accounts{
		Sponsor: budget,
		Prizes:  Prize(s.teams[team].Points),
		Running: budget * runningPercent / 100,
		Travel:  travelPerRiderDay[s.division(team)] * pack.Cents(s.teams[team].riderDays),
	}
	for _, rider := range s.world.Squads[team] {
		accounts.Salaries += s.world.Pack.Riders[rider].Salary
	}
	return accounts
}

// Prize is the money that comes with ranking points.
func Prize(points int) pack.Cents { return prizePerPoint * pack.Cents(points) }
