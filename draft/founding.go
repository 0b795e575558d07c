package draft

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rejeu/rejeu/draft/pack"
)

const (
	foundedPrefix     = "fondee-"
	maxTitles         = 3
	maxTemplateLength = 48
)

// Founding describes a team that joins those of the pack.
type Founding struct {
	Division pack.Division `json:"division"`
	Focus    pack.Focus    `json:"focus"`
	// Titles are one to three of the Brands.
	Titles []string `json:"titles"`
	// Template gives the name: {1}, {2} and {3} stand for the titles, each of which appears once.
	Template string `json:"template"`
	// Code is 2 to 4 capitals.
	Code string `json:"code"`
	// Colours are written like #1a2b3c.
	Colours [2]string `json:"colours"`
	Country string    `json:"country"`
	// Budget is one of the division's BudgetLevels.
	Budget pack.Cents `json:"budget,omitempty"`
}

// ID is the id of the founded team. No team of a pack can have it.
func (f Founding) ID() string { return foundedPrefix + strings.ToLower(f.Code) }

// Name is the template filled with the titles.
func (f Founding) Name() string {
	name := f.Template
	for i, title := range f.Titles {
		name = strings.Replace(name, placeholder(i), title, 1)
	}
	return strings.Join(strings.Fields(name), " ")
}

// Team is the founded team as the derived pack has it.
func (f Founding) Team() pack.Team {
	return pack.Team{ID: f.ID(), Name: f.Name(), Code: f.Code, Country: f.Country, Division: f.Division, Budget: f.Budget, Focus: f.Focus}
}

// Shares splits the budget equally between the titles. The first ones bring the odd cents.
func (f Founding) Shares() []pack.Cents {
	shares := make([]pack.Cents, len(f.Titles))
	for i := range shares {
		shares[i] = (f.Budget + pack.Cents(len(shares)-1-i)) / pack.Cents(len(shares))
	}
	return shares
}

func placeholder(title int) string { return "{" + strconv.Itoa(title+1) + "}" }

// Levels are the sponsor budgets that a founded team may have.
type Levels struct{ Low, Median, High pack.Cents }

// BudgetLevels derives the levels from the sponsor budgets of the division. It reports false if the
// pack has no team there.
func BudgetLevels(p *pack.Pack, division pack.Division) (Levels, bool) {
	var budgets []pack.Cents
	for _, team := range p.Teams {
		if team.Division == division {
			budgets = append(budgets, team.Budget)
		}
	}
	if len(budgets) == 0 {
		return Levels{}, false
	}
	slices.Sort(budgets)
	median := budgets[(len(budgets)-1)/2]
	return Levels{Low: min(median, budgets[0]*11/10), Median: median, High: budgets[len(budgets)-1] * 11 / 10}, true
}

// derivedPack is a copy of the pack with the founded teams after its own. Riders and races are shared.
func (s *Setup) derivedPack() (*pack.Pack, error) {
	derived := *s.Pack
	derived.Teams = append(make([]pack.Team, 0, len(s.Pack.Teams)+len(s.Founded)), s.Pack.Teams...)
	if len(s.Founded) == 0 {
		return &derived, nil
	}
	brands := Brands(s.Pack, s.CareerSeed, s.mostPeople())
	for i, founding := range s.Founded {
		if err := founding.check(s.Pack, brands); err != nil {
			return nil, err
		}
		if err := founding.checkAgainst(s.Founded[:i]); err != nil {
			return nil, err
		}
		derived.Teams = append(derived.Teams, founding.Team())
	}
	return &derived, nil
}

func (f Founding) check(p *pack.Pack, brands []string) error {
	levels, exists := BudgetLevels(p, f.Division)
	switch {
	case !exists:
		return refuse(errDivisionMissing, "pack %s has no %s division to found a team in", p.ID, f.Division)
	case f.Focus == pack.FocusUnwritten || f.Focus >= pack.FocusCount:
		return refuse(errFocusInvalid, "a founded team needs a focus")
	case !f.titlesAmong(brands):
		return refuse(errTitlesInvalid, "a team takes 1 to %d different title sponsors among the free brands", maxTitles)
	case !f.templateFits():
		return refuse(errTemplateInvalid, "the name must hold each title once, in %d characters at most", maxTemplateLength)
	case !capitals(f.Code, 4):
		return refuse(errTeamCodeInvalid, "code %.20q is not 2 to 4 capital letters", f.Code)
	case slices.ContainsFunc(p.Teams, func(team pack.Team) bool { return team.Code == f.Code }):
		return refuse(errTeamCodeTaken, "a team of the pack has the code %s", f.Code)
	case !isColour(f.Colours[0]) || !isColour(f.Colours[1]):
		return refuse(errColoursInvalid, "colours are written like #1a2b3c")
	case !capitals(f.Country, 3):
		return refuse(errCountryInvalid, "country %.20q is not a code such as FR", f.Country)
	case f.Budget != levels.Low && f.Budget != levels.Median && f.Budget != levels.High:
		return refuse(errBudgetInvalid, "budget %s is none of the levels %s, %s and %s", f.Budget, levels.Low, levels.Median, levels.High)
	}
	return nil
}

func (f Founding) checkAgainst(others []Founding) error {
	for _, other := range others {
		if other.ID() == f.ID() {
			return refuse(errTeamIDTaken, "another founded team has the id %s", f.ID())
		}
		for _, title := range f.Titles {
			if slices.Contains(other.Titles, title) {
				return refuse(errTitleTaken, "%s already sponsors another team", title)
			}
		}
	}
	return nil
}

func (f Founding) titlesAmong(brands []string) bool {
	if len(f.Titles) == 0 || len(f.Titles) > maxTitles {
		return false
	}
	for i, title := range f.Titles {
		if !slices.Contains(brands, title) || slices.Contains(f.Titles[:i], title) {
			return false
		}
	}
	return true
}

func (f Founding) templateFits() bool {
	rest := f.Template
	if !utf8.ValidString(rest) || utf8.RuneCountInString(rest) > maxTemplateLength {
		return false
	}
	for i := range f.Titles {
		before, after, found := strings.Cut(rest, placeholder(i))
		if !found {
			return false
		}
		rest = before + " " + after
	}
	return !strings.ContainsFunc(rest, func(r rune) bool { return r == '{' || r == '}' || !unicode.IsGraphic(r) })
}

func capitals(code string, longest int) bool {
	return len(code) >= 2 && len(code) <= longest && strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

func isColour(colour string) bool {
	return len(colour) == 7 && colour[0] == '#' && strings.Trim(colour[1:], "0123456789abcdefABCDEF") == ""
}
