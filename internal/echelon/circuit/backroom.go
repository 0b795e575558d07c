package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

const (
	// MaxStaff is the most scouts, and the most coaches, that a team may have.
	MaxStaff = 3
	// ReportsPerScout is how many riders a scout sees in a year.
	ReportsPerScout = 8
	// A scout and a coach cost that many thousandths of the median budget of their division.
	scoutThousandths, coachThousandths = 15, 30
	// The staff spends at most that share of the budget on each kind.
	scoutingPercent, coachingPercent = 3, 4
)

// Training is what the coaches work on in winter: AllRound, or a terrain's name.
type Training string

// AllRound favours no terrain.
const AllRound Training = "all"

// trainings has a terrain's at its index plus one.
var trainings = []Training{AllRound, "flat", "hilly", "medium_mountain", "mountain", "cobbles", "time_trial"}

func (t Training) terrain() (pack.Terrain, bool) {
	at := slices.Index(trainings, t)
	return pack.Terrain(at - 1), at > 0
}

func (n *divisionNorm) scoutCost() pack.Cents { return max(rounded(n.median*scoutThousandths/1000), 1) }

func (n *divisionNorm) coachCost() pack.Cents { return max(rounded(n.median*coachThousandths/1000), 1) }

func (c *Circuit) staffCost(team Team, division pack.Division) pack.Cents {
	t, norm := &c.teams[team], &c.norms.divisions[division]
	return pack.Cents(t.scouts)*norm.scoutCost() + pack.Cents(t.coaches)*norm.coachCost()
}

func (c *Circuit) advisedStaff(team Team) (scouts, coaches int) {
	t := &c.teams[team]
	if t.warnings > 0 {
		return 0, 0
	}
	norm := &c.norms.divisions[t.division]
	return int(min(percent(t.budget, scoutingPercent)/norm.scoutCost(), MaxStaff)), int(min(percent(t.budget, coachingPercent)/norm.coachCost(), MaxStaff))
}

// Train chooses the winter's training, which holds until it is changed. The staff does not change one chosen in that winter.
func (c *Circuit) Train(team Team, training Training) error {
	if !slices.Contains(trainings, training) {
		return ErrBadChoice
	}
	c.teams[team].training = training
	if c.phase == Winter {
		c.teams[team].decided.set(PartStaff, true)
	}
	return nil
}

func (c *Circuit) advisedTraining(team Team) Training {
	if terrain, focused := c.career.Teams[team].Focus.Terrain(); focused {
		return trainings[terrain+1]
	}
	return AllRound
}

func (t *team) reportsLeft() int { return t.scouts*ReportsPerScout - t.reportsUsed }

func (t *team) scoutsAtWork() int { return (t.reportsUsed + ReportsPerScout - 1) / ReportsPerScout }

// Scout spends a report on a rider, whose ranges are narrower for that team from then on.
func (c *Circuit) Scout(team Team, id RiderID) error {
	t := &c.teams[team]
	_, active := c.find(id)
	at, known := slices.BinarySearch(t.scouted, id)
	switch {
	case !active:
		return ErrNoSuchRider
	case known:
		return ErrScouted
	case t.reportsLeft() <= 0:
		return ErrNoReports
	}
	t.scouted = slices.Insert(t.scouted, at, id)
	t.reportsUsed++
	return nil
}

// scoutTargets sends the scouts to the riders whom the staff means to make an offer, and then to those it prefers once it knows more.
func (c *Circuit) scoutTargets(team Team) {
	const looks = 2
	t, round := &c.teams[team], c.round
	if c.phase == Racing {
		round = 1
	}
	// Half of the reports are kept for each later round.
	keep := t.reportsLeft() / 2
	if round >= LastRound {
		keep = 0
	}
	for look := 0; look < looks && t.reportsLeft() > keep; look++ {
		for _, offer := range c.advise(team, round) {
			if t.reportsLeft() > keep {
				_ = c.Scout(team, offer.Rider) // One who is known already costs nothing.
			}
		}
	}
}

// scoutSquad spends the reports that are left on the team's own riders, from the dearest.
func (c *Circuit) scoutSquad(team Team) {
	for _, rider := range c.bySalary(c.signed[team]) {
		_ = c.Scout(team, c.riders[rider].id)
	}
}
