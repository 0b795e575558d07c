package draft

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
)

// MaxSides is how many people may draft together.
const MaxSides = 20

// Mode says which divisions draft together.
type Mode string

// Under ModeMono each division drafts alone, from the top. Under ModePro elite and pro form one group.
const (
	ModeMono Mode = "mono"
	ModePro  Mode = "pro"
)

// Order says how a group's sequence of teams runs from round to round.
type Order string

// OrderClassic repeats the sequence. OrderSnake reverses it every other round.
const (
	OrderClassic Order = "classic"
	OrderSnake   Order = "snake"
)

// Policy is how the computer, and everyone's staff, keeps to the budget and shapes a squad.
type Policy string

// PolicyClassic spends up to the rule's ceiling. PolicyCareful also foresees that rivals want the
// same cheap riders, and looks for a rider on every terrain.
const (
	PolicyClassic Policy = "classic"
	PolicyCareful Policy = "careful"
)

// Setup is all that is decided before the first pick. It holds exact ratings and a secret seed, so
// it is never shown to a player.
type Setup struct {
	// Rules is the edition that the draft is played by: the Version that it was created under.
	Rules int `json:"rules"`
	// Pack must be valid and in canonical order, as readers and decoding give it.
	Pack *pack.Pack `json:"pack,omitempty"`
	// Seed draws the order of the teams. CareerSeed draws the brands, so a redraw keeps the sponsors.
	Seed       game.Seed `json:"seed"`
	CareerSeed game.Seed `json:"career_seed"`
	Mode       Mode      `json:"mode"`
	Order      Order     `json:"order"`
	Policy     Policy    `json:"policy"`
	// Rounds is indexed by division. Zero stands for the pack's default.
	Rounds  [pack.DivisionCount]int `json:"rounds"`
	Founded []Founding              `json:"founded,omitempty"`
	// Sequences replaces the drawn order of the groups, from the first, by lists of team ids.
	// An empty list keeps the draw.
	Sequences [][]string `json:"sequences,omitempty"`
	// Sides gives the id of each person's team.
	Sides []string `json:"sides,omitempty"`
	// Live lets several people take part. Nobody sets the pace then: the computer picks as soon as
	// its turn comes.
	Live bool `json:"live,omitempty"`
	// Hurry lets side 0 do what a clock would, so that one absent person cannot hold a draft that has none.
	// Every side may, once side 0 has left its picks to the staff, or over a side whose turn has expired.
	Hurry bool `json:"hurry,omitempty"`
}

// RoundBounds gives the rounds that a division may be set to. They never fall under the starters
// of a race open to it.
func RoundBounds(p *pack.Pack, division pack.Division) pack.Rounds {
	bounds := p.Rounds[division]
	if bounds.Max > 0 {
		bounds.Min = max(bounds.Min, p.MostStarters(division))
		bounds.Default = max(bounds.Default, bounds.Min)
	}
	return bounds
}

func (s *Setup) checkSettings() error {
	if err := checkEdition(s.Rules); err != nil {
		return err
	}
	switch {
	case s.Pack == nil:
		return refuse(errSettingInvalid, "the setup has no pack")
	case s.Mode != ModeMono && s.Mode != ModePro:
		return refuse(errSettingInvalid, "unknown mode %.20q: use mono or pro", s.Mode)
	case s.Order != OrderClassic && s.Order != OrderSnake:
		return refuse(errSettingInvalid, "unknown order %.20q: use classic or snake", s.Order)
	case s.Policy != PolicyClassic && s.Policy != PolicyCareful:
		return refuse(errSettingInvalid, "unknown policy %.20q: use classic or careful", s.Policy)
	case max(len(s.Sides), len(s.Founded)) > s.mostPeople():
		return refuse(errTooManySides, "this draft takes at most %d people", s.mostPeople())
	}
	return nil
}

func (s *Setup) mostPeople() int {
	if s.Live {
		return MaxSides
	}
	return 1
}
