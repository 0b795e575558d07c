package echelon

import (
	"context"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/career"
)

const bargainsListed = 15

// Report is a career as its draft left it. Whatever it says of ability comes from ranges alone.
type Report struct {
	Pack     string           `json:"pack"`
	Season   int              `json:"season"`
	Own      int              `json:"own" doc:"The index of the caller's team."`
	Focus    pack.Focus       `json:"focus" doc:"That of the caller's team."`
	Teams    []CareerTeam     `json:"teams"`
	Groups   [][]int          `json:"groups"`
	Riders   []CareerRider    `json:"riders"`
	Picks    []draft.Pick     `json:"picks"`
	Bargains []career.Bargain `json:"bargains"`
}

// CareerTeam is a team after the draft.
type CareerTeam struct {
	Team
	Payroll  pack.Cents                     `json:"payroll"`
	Strength [pack.TerrainCount]pack.Tenths `json:"strength" doc:"By terrain, in tenths: the scouts' guess for its three best riders."`
	Titles   []Title                        `json:"titles,omitempty"`
}

// Title is a title sponsor and its part of the budget.
type Title struct {
	Name  string     `json:"name"`
	Share pack.Cents `json:"share"`
}

// CareerRider has each rating as its lowest and highest possible value.
type CareerRider struct {
	Identity
	Attributes [pack.AttributeCount][2]int `json:"attributes"`
	Aptitudes  [pack.TerrainCount][2]int   `json:"aptitudes"`
	Best       pack.Terrain                `json:"best" doc:"The terrain that seems best."`
	Team       int                         `json:"team" doc:"-1 for a free agent."`
	Until      string                      `json:"until,omitempty" doc:"The last day of the contract."`
}

// Report describes a career to a member.
func (s *Service) Report(ctx context.Context, caller account.ID, id string) (*Report, error) {
	c, err := s.Career(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	scouted, err := s.scout(ctx, c)
	if err != nil {
		return nil, err
	}
	setup, plan, err := c.record.plan()
	if err != nil {
		return nil, err
	}
	own, bargains := c.Sides[c.Side], c.Bargains(scouted)
	report := &Report{
		Pack: c.Pack.Name, Season: c.Pack.Season, Own: own, Focus: c.Teams[own].Focus, Groups: plan.Groups, Picks: c.Picks,
		Bargains: bargains[:min(len(bargains), bargainsListed)],
	}
	for i, team := range c.record.teams(setup, plan) {
		drafted := &c.Teams[i]
		report.Teams = append(report.Teams, CareerTeam{team, drafted.Payroll, drafted.Strength(scouted), titlesOf(drafted.Founding)})
	}
	for rider := range scouted {
		report.Riders = append(report.Riders, careerRider(c.Career, rider, &scouted[rider]))
	}
	return report, nil
}

func titlesOf(founding *draft.Founding) (titles []Title) {
	if founding == nil {
		return nil
	}
	for i, share := range founding.Shares() {
		titles = append(titles, Title{founding.Titles[i], share})
	}
	return titles
}

func careerRider(c *career.Career, index int, ranges *career.Ratings) CareerRider {
	rider := CareerRider{Identity: identityOf(c.Pack, &c.Pack.Riders[index]), Best: ranges.Best(), Team: -1}
	for attribute, r := range ranges.Attributes {
		rider.Attributes[attribute] = [2]int{r.Low, r.High}
	}
	for terrain, r := range ranges.Aptitudes {
		rider.Aptitudes[terrain] = [2]int{r.Low, r.High}
	}
	if contract, signed := c.Contract(index); signed {
		rider.Team, rider.Until = contract.Team, contract.Last.String()
	}
	return rider
}
