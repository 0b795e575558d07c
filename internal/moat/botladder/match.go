package botladder

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// Every match of the ladder has this size and this speed.
const (
	Size  = 128
	Speed = 4
)

// ladderGame is Moat with no pause, no change of speed, no deletion and no spectator, even for one account against a level.
type ladderGame struct{ *moat.Launcher }

// Setup implements launch.Game.
func (g ladderGame) Setup(ctx context.Context, tx *store.Tx, plan launch.Plan, spec *hub.Spec) error {
	spec.Policy, spec.Speed = table.Forfeit, Speed
	for i := range spec.Seats {
		spec.Seats[i].Host = false
	}
	err := g.Launcher.Setup(ctx, tx, plan, spec)
	spec.Staked = true // Only now, since the launcher takes a stake for a tile of the world.
	return err
}

func (s Service) start(ctx context.Context, tx *store.Tx, id account.ID, opponent launch.Side) (string, error) {
	opponent.Team = 1
	plan := launch.Plan{
		Sides: []launch.Side{{Players: []account.ID{id}}, opponent}, Options: &moat.Options{Size: Size},
		// The ladder's page links to its replays. Programs play all day, and would bury those of people in the public list.
		Private: true, Labels: map[string]string{"mode": "ranked", "rated": string(Mode)},
	}
	for _, player := range plan.People() {
		if err := Leave(ctx, tx, player); err != nil {
			return "", err
		}
	}
	return plan.Start(ctx, tx, s.Launcher.Hub, ladderGame{s.Launcher})
}

func (s Service) startBetween(ctx context.Context, tx *store.Tx, id, rival account.ID) (string, error) {
	match, err := s.start(ctx, tx, id, launch.Side{Players: []account.ID{rival}})
	if err != nil {
		return "", err
	}
	return match, rating.Stake(ctx, tx, match, Mode, [2][]account.ID{{id}, {rival}})
}

func (s Service) startAgainstLevel(ctx context.Context, tx *store.Tx, id account.ID, level Level) (string, error) {
	match, err := s.start(ctx, tx, id, launch.Side{Bot: level.Bot})
	if err != nil {
		return "", err
	}
	return match, rating.StakeAgainst(ctx, tx, match, Mode, id, float64(level.Points))
}

// Settle counts a deserted match against a level as a loss, or an account could escape any by staying away.
// It must come before online play's own hook, which settles every other result and counts a void match for nobody.
func (s Service) Settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	if result.Status != hub.Void || result.CalledOff() || result.Labels["rated"] != string(Mode) || result.Seats[1].Bot == "" {
		return nil
	}
	return rating.Settle(ctx, tx, result.ID, map[account.ID]rating.Score{result.Seats[0].Account: rating.Loss}, s.Launcher.Clock.Now())
}
