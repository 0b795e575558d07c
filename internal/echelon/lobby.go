package echelon

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/packs"
)

const errPoolTooSmall game.Refusal = "draftPoolTooSmall"

// Lobby is a draft before its launch, as one caller sees it.
type Lobby struct {
	ID       string       `json:"id"`
	Stage    Stage        `json:"stage" enum:"lobby,drafting,career"`
	Revision int          `json:"revision"`
	Live     bool         `json:"live"`
	Pack     string       `json:"pack"`
	Origin   packs.Origin `json:"origin" enum:"shipped,hosted,uploaded" doc:"Where the pack comes from."`
	Riders   int          `json:"riders"`
	Settings Settings     `json:"settings"`
	Members  []Member     `json:"members" doc:"The first is the host."`
	// Founding is the caller's.
	Founding  *draft.Founding `json:"founding,omitempty"`
	Brands    []string        `json:"brands" doc:"Those that the caller may take."`
	Divisions []Division      `json:"divisions"`
	Teams     []Team          `json:"teams"`
	Groups    [][]int         `json:"groups" doc:"Indexes of teams, in the order of each group's first round."`
	Problem   game.Refusal    `json:"problem,omitempty" doc:"Why the draft could not start as it is."`
	Expires   time.Time       `json:"expires,omitzero" doc:"When the lobby is deleted, unless it changes or starts."`
	Removed   bool            `json:"removed,omitempty" doc:"Set when the host has removed the caller."`
}

// Division is what a lobby offers in one division of its pack.
type Division struct {
	Division  pack.Division `json:"division"`
	Low       pack.Cents    `json:"low"`
	Median    pack.Cents    `json:"median"`
	High      pack.Cents    `json:"high"`
	Rounds    int           `json:"rounds"`
	MinRounds int           `json:"minRounds"`
	MaxRounds int           `json:"maxRounds"`
	Room      int           `json:"room" doc:"How many more founded teams the pool can hold there."`
}

// Team is what everyone may know of a team. It has no focus: that would tell what the computer wants.
type Team struct {
	ID          string        `json:"id"`
	Name        string        `json:"name"`
	Code        string        `json:"code"`
	Country     string        `json:"country"`
	Division    pack.Division `json:"division"`
	Budget      pack.Cents    `json:"budget"`
	DraftBudget pack.Cents    `json:"draftBudget"`
	Rounds      int           `json:"rounds"`
	Colours     []string      `json:"colours,omitempty" doc:"Of a founded team."`
	Person      string        `json:"person,omitempty" doc:"Who runs it, if not the computer."`
	Account     account.ID    `json:"account,omitempty" doc:"That person's account, since two may share a name."`
}

// Lobby describes a draft to a member, or a live one to anyone who has its link.
func (s *Service) Lobby(ctx context.Context, caller account.ID, id string) (*Lobby, error) {
	r, err := s.read(ctx, s.db, caller, id)
	if err != nil {
		return nil, err
	}
	lobby, err := s.lobby(r)
	if err != nil {
		return nil, err
	}
	lobby.Removed = slices.Contains(r.Choices.Value.Removed, caller)
	return lobby, nil
}

func (s *Service) lobby(r *record) (*Lobby, error) {
	lobby := &Lobby{
		ID: r.ID, Stage: r.Stage, Revision: r.Revision, Live: r.Live, Pack: r.pack.Name, Riders: len(r.pack.Riders),
		Settings: r.Choices.Value.Settings, Members: r.members, Brands: r.freeBrands(), Groups: [][]int{},
		Origin: s.originOf(r.row), Expires: r.expires(),
	}
	if r.caller != nil {
		lobby.Founding = r.caller.Founding.Value
	}
	setup, plan, err := r.plan()
	switch {
	case errors.Is(err, errPoolTooSmall):
		lobby.Problem, plan = errPoolTooSmall, unplanned(setup)
	case err != nil:
		return nil, err
	default:
		lobby.Groups = plan.Groups
	}
	lobby.Teams = r.teams(setup, plan)
	for division := range pack.DivisionCount {
		if levels, exists := draft.BudgetLevels(r.pack, division); exists {
			bounds := draft.RoundBounds(r.pack, division)
			if setup.Rounds[division] > 0 {
				bounds.Default = setup.Rounds[division]
			}
			lobby.Divisions = append(lobby.Divisions, Division{
				division, levels.Low, levels.Median, levels.High, bounds.Default, bounds.Min, bounds.Max, setup.Room(division),
			})
		}
	}
	return lobby, nil
}

// unplanned lists the teams of a setup whose rounds cannot be served, so that its lobby can still be shown.
func unplanned(setup *draft.Setup) *draft.Plan {
	derived := *setup.Pack
	derived.Teams = slices.Clone(derived.Teams)
	for _, founding := range setup.Founded {
		derived.Teams = append(derived.Teams, founding.Team())
	}
	return &draft.Plan{Pack: &derived, Rounds: make([]int, len(derived.Teams))}
}

func (r *record) teams(setup *draft.Setup, plan *draft.Plan) []Team {
	teams := make([]Team, len(plan.Pack.Teams))
	for i, team := range plan.Pack.Teams {
		teams[i] = Team{
			ID: team.ID, Name: team.Name, Code: team.Code, Country: team.Country, Division: team.Division,
			Budget: team.Budget, DraftBudget: plan.DraftBudget(i), Rounds: plan.Rounds[i],
		}
		if founded := i - len(r.pack.Teams); founded >= 0 {
			teams[i].Colours = setup.Founded[founded].Colours[:]
		}
		if at := slices.IndexFunc(r.members, func(m Member) bool { return m.TeamID == team.ID }); at >= 0 {
			teams[i].Person, teams[i].Account = r.members[at].Name, r.members[at].Account
		}
	}
	return teams
}

// freeBrands has three more brands for each other founder, less those that they took. The caller's own
// stay on offer even if the list has shrunk since.
func (r *record) freeBrands() []string {
	var taken, own []string
	founders := 1
	for i, member := range r.members {
		switch founding := member.Founding.Value; {
		case founding == nil:
		case r.caller == &r.members[i]:
			own = founding.Titles
		default:
			taken, founders = append(taken, founding.Titles...), founders+1
		}
	}
	brands := draft.Brands(r.pack, r.Choices.Value.CareerSeed, founders)
	for _, title := range own {
		if !slices.Contains(brands, title) {
			brands = append(brands, title)
		}
	}
	return slices.DeleteFunc(brands, func(brand string) bool { return slices.Contains(taken, brand) })
}
