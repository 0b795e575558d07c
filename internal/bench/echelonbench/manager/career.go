package manager

import (
	"errors"
	"math"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

// Office is what a career's pages show a manager and let him do. It gives no way to a true rating, the seed or a rival's offer.
type Office interface {
	Office(circuit.Team) circuit.Office
	Squad(viewer, team circuit.Team) []circuit.Card
	Search(circuit.Team, circuit.Query) ([]circuit.Card, int)
	Profile(circuit.Team, circuit.RiderID) (circuit.Profile, bool)

	ChooseObjective(circuit.Team, circuit.Ambition) error
	Hire(team circuit.Team, scouts, coaches int) error
	Scout(circuit.Team, circuit.RiderID) error
	MakeOffer(circuit.Team, circuit.Offer) error
	SetReady(circuit.Team, bool) error
}

// Builder runs a team from year to year. He takes bold objectives once the squad is his own, scouts before he signs,
// spends on a few leaders for the calendar's terrains, and ties young riders to long contracts.
type Builder struct {
	Office Office
	Team   circuit.Team
	// Calendar is the pack's.
	Calendar []pack.Race

	// rank is last season's.
	rank int
}

// Plan makes the choices of a season that has not begun.
func (b *Builder) Plan() error {
	const draftedSeasons = 2
	office, ambition := b.Office.Office(b.Team), circuit.Fair
	if office.Seasons > draftedSeasons || office.Seasons > 1 && b.rank <= office.Objectives[2].Rank {
		ambition = circuit.Bold
	}
	scouts, coaches := 0, 0
	if office.Warnings < 2 && office.Seasons >= draftedSeasons {
		scouts, coaches = circuit.MaxStaff, int(min(office.Accounts.Sponsor/20/office.CoachCost, circuit.MaxStaff))
	}
	return errors.Join(b.Office.ChooseObjective(b.Team, ambition), b.Office.Hire(b.Team, scouts, coaches))
}

// Decide makes the choices of one step between two seasons.
func (b *Builder) Decide() error {
	office := b.Office.Office(b.Team)
	b.rank = office.Goals[0].Reached
	if office.Now.Phase == circuit.Market {
		if err := b.trade(office); err != nil {
			return err
		}
	}
	return b.Office.SetReady(b.Team, true)
}

// trade plans the whole of next season's squad, and makes the offers that the round allows.
func (b *Builder) trade(office circuit.Office) error {
	market := b.market(office)
	if err := b.scout(market, office); err != nil {
		return err
	}
	for _, target := range market.plan(0) {
		if b.reaches(target, office) {
			if err := b.offer(target); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Builder) reaches(target *prospect, office circuit.Office) bool {
	return office.Now.Round > 0 || target.Contract != nil && target.Contract.Team == b.Team
}

// scout looks at the leaders of a plan that hopes for the best from those it has not seen, and plans again, while reports last.
func (b *Builder) scout(market *market, office circuit.Office) error {
	const hope, keptPerRound = 0.8, 2
	reports := office.Reports - keptPerRound*(circuit.LastRound-office.Now.Round)
	for before := math.MaxInt; reports > 0 && reports < before; {
		before = reports
		wanted := market.plan(hope)
		for _, target := range wanted[:min(len(wanted), leaders)] {
			if target.Scouted || reports == 0 || !b.reaches(target, office) {
				continue
			}
			if err := b.Office.Scout(b.Team, target.ID); err != nil {
				return err
			}
			profile, _ := b.Office.Profile(b.Team, target.ID)
			*target, reports = market.appraise(profile.Card), reports-1
		}
	}
	return nil
}

func (b *Builder) offer(target *prospect) error {
	office := b.Office.Office(b.Team)
	profile, _ := b.Office.Profile(b.Team, target.ID)
	for _, offer := range profile.Demands {
		if offer.Years != target.years || !office.Budget.Has(offer.Role) || offer.Role != circuit.Helper && offer.Salary < office.Budget.Limit/20 {
			continue
		}
		if offer.Salary > office.Budget.Most() || office.Budget.Riders+office.Budget.Offers >= office.Budget.Max {
			return nil
		}
		if office.Now.Round > 0 {
			offer.Salary = min(offer.Salary*overbidPercent/100, office.Budget.Most())
		}
		return b.Office.MakeOffer(b.Team, offer)
	}
	return nil
}
