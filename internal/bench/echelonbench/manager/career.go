package manager

import (
	"errors"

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
	ChooseEquipment(circuit.Team, int) error
	Scout(circuit.Team, circuit.RiderID) error
	MakeOffer(circuit.Team, circuit.Offer) error
	SetReady(circuit.Team, bool) error
}

// Builder runs a team from year to year. He takes bold objectives while he is on the rise, scouts before he signs,
// spends on a few leaders for the calendar's terrains, and ties young riders to long contracts.
type Builder struct {
	Office Office
	Team   circuit.Team
	// Calendar is the pack's.
	Calendar []pack.Race

	// division and rank are last season's.
	division pack.Division
	rank     int
}

// Plan makes the choices of a season that has not begun.
func (b *Builder) Plan() error {
	office, ambition := b.Office.Office(b.Team), circuit.Fair
	if office.Seasons > 1 && (office.Division < b.division || b.rank <= 2*office.Objectives[2].Rank) {
		ambition = circuit.Bold
	}
	scouts, coaches, supplier := 0, 0, 0
	if office.Warnings == 0 {
		scouts = int(min(max(office.Accounts.Sponsor/16/office.ScoutCost, 1), circuit.MaxStaff))
		coaches = int(min(office.Accounts.Sponsor/20/office.CoachCost, circuit.MaxStaff))
	}
	return errors.Join(b.Office.ChooseObjective(b.Team, ambition), b.Office.Hire(b.Team, scouts, coaches), b.Office.ChooseEquipment(b.Team, supplier))
}

// Decide makes the choices of one step between two seasons.
func (b *Builder) Decide() error {
	office := b.Office.Office(b.Team)
	b.division, b.rank = office.Division, office.Goals[0].Reached
	if office.Now.Phase == circuit.Market {
		if err := b.trade(office); err != nil {
			return err
		}
	}
	return b.Office.SetReady(b.Team, true)
}

// trade plans the whole of next season's squad, scouts its dearest newcomers, plans again, and makes the offers that the round allows.
func (b *Builder) trade(office circuit.Office) error {
	const looks = 4
	market := b.market(office)
	wanted, reports := market.plan(), office.Reports
	if office.Now.Round < circuit.LastRound {
		reports /= 2
	}
	for range looks {
		for _, target := range wanted[:min(len(wanted), leaders)] {
			if !target.Scouted && reports > 0 {
				if err := b.Office.Scout(b.Team, target.ID); err != nil {
					return err
				}
				profile, _ := b.Office.Profile(b.Team, target.ID)
				*target, reports = market.appraise(profile.Card), reports-1
			}
		}
		wanted = market.plan()
	}
	for _, target := range wanted {
		if own := target.Contract != nil && target.Contract.Team == b.Team; own || office.Now.Round > 0 {
			if err := b.offer(target); err != nil {
				return err
			}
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
