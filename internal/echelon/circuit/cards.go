package circuit

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// askingYears is the length of the contract whose price a card shows.
const askingYears = 2

// Name names a rider.
type Name struct {
	ID      RiderID `json:"id"`
	Name    string  `json:"name"`
	Country string  `json:"country"`
}

// Card is a rider as one team sees him.
type Card struct {
	ID       RiderID   `json:"id"`
	Name     string    `json:"name"`
	Country  string    `json:"country"`
	Age      int       `json:"age"`
	Contract *Contract `json:"contract,omitempty" doc:"This season's."`
	Next     *Contract `json:"next,omitempty" doc:"Next season's, running or newly signed."`

	Aptitudes [pack.TerrainCount]career.Range `json:"aptitudes" doc:"Flat, hilly, medium mountain, mountain, cobbles, time trial."`
	Best      pack.Terrain                    `json:"best" enum:"flat,hilly,medium_mountain,mountain,cobbles,time_trial"`
	Potential career.Range                    `json:"potential" doc:"Where his best aptitude should peak."`
	Progress  pack.Tenths                     `json:"progress" doc:"How far the middle of his best public range moved last winter, in tenths."`

	Scouted      bool   `json:"scouted"`
	Junior       bool   `json:"junior" doc:"He can race from next season."`
	Retiring     bool   `json:"retiring"`
	Available    bool   `json:"available" doc:"He has no contract for next season, and wants one."`
	InjuredUntil string `json:"injured_until,omitempty" format:"date"`

	Points   int        `json:"points"`
	Wins     int        `json:"wins"`
	RaceDays int        `json:"race_days"`
	Asking   pack.Cents `json:"asking" doc:"From your team, for two years as a helper. 0 unless he is available."`
	Buyout   pack.Cents `json:"buyout" doc:"What releasing him would cost, if your team can."`
}

// Profile is all that a team knows of a rider.
type Profile struct {
	Card
	Born       string                            `json:"born" format:"date"`
	HeightCm   int                               `json:"height_cm"`
	WeightKg   int                               `json:"weight_kg"`
	Attributes [pack.AttributeCount]career.Range `json:"attributes"`
	Demands    []Offer                           `json:"demands" doc:"What he would accept now for each length and role, unless a rival pleases him more."`
}

func (c *Circuit) name(rider season.Rider) Name {
	r := &c.riders[rider]
	return Name{r.id, r.Name, r.Country}
}

func shown(contract Contract) *Contract {
	if contract.Team == state.NoTeam {
		return nil
	}
	return &contract
}

func (c *Circuit) card(viewer Team, rider season.Rider) Card {
	r, seen, age, record := &c.riders[rider], c.belief(viewer, rider), c.age(rider), c.record(rider)
	card := Card{
		ID: r.id, Name: r.Name, Country: r.Country, Age: age, Contract: shown(r.contract), Next: shown(c.nextContract(rider)),
		Aptitudes: seen.Aptitudes, Best: seen.Best(), Potential: seen.potential(age), Progress: r.progress,
		Scouted: c.hasScouted(viewer, rider), Junior: int(rider) >= c.adults, Retiring: r.retiring, Available: c.available(rider),
		Points: record.Points, Wins: record.Wins, RaceDays: record.RaceDays,
	}
	if until, _ := c.injury(rider); until != 0 && c.season.Condition(rider).InjuredUntil != 0 {
		card.InjuredUntil = until.String()
	}
	if card.Available {
		card.Asking = c.demand(viewer, rider, askingYears, Helper, c.round)
	}
	if buyout, running := c.buyout(viewer, rider); running {
		card.Buyout = buyout
	}
	return card
}

// Squad lists a team's riders of this season from the dearest, then those who join it next season.
func (c *Circuit) Squad(viewer, team Team) []Card {
	cards := []Card{}
	for _, rider := range c.bySalary(c.world.Squads[team]) {
		cards = append(cards, c.card(viewer, rider))
	}
	for _, rider := range c.signed[team] {
		if c.riders[rider].contract.Team != team {
			cards = append(cards, c.card(viewer, rider))
		}
	}
	return cards
}

// Profile reports false for a rider who has left the sport, or never was in it.
func (c *Circuit) Profile(viewer Team, id RiderID) (Profile, bool) {
	rider, active := c.find(id)
	if !active {
		return Profile{}, false
	}
	r := &c.riders[rider]
	profile := Profile{c.card(viewer, rider), r.Born.String(), r.HeightCm, r.WeightKg, c.belief(viewer, rider).Attributes, []Offer{}}
	for years := 1; years <= MaxYears && profile.Available; years++ {
		for _, role := range Roles {
			profile.Demands = append(profile.Demands, Offer{id, c.demand(viewer, rider, years, role, c.round), years, role})
		}
	}
	return profile, true
}
