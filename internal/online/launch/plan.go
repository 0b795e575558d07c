package launch

import (
	"context"
	"maps"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/match/talk"
	"github.com/rejeu/rejeu/internal/store"
)

// Plan is a match as people ask for it.
type Plan struct {
	Sides []Side
	// Options have the type that the game's NewOptions gives.
	Options Options
	// Private keeps the match and its replay to those who have the link.
	Private bool
	// FreeText lets the players of a private match type to one another. A public one keeps set phrases.
	FreeText bool
	// Host may pause the match and set its speed. A lone player always may.
	Host account.ID
	// Watching is what each player has agreed to show spectators.
	Watching map[account.ID]protocol.Watching
	// Labels are public, and go to the players and into the replay.
	Labels map[string]string
}

// Side is commanded by its players, or else by a bot.
type Side struct {
	// Race is left to the game if empty or RandomRace.
	Race    string
	Team    int
	Players []account.ID
	Bot     string
}

// Start creates a match and gives its ID. The match runs once the transaction has committed.
func (p Plan) Start(ctx context.Context, tx *store.Tx, matches *hub.Hub, of Game) (string, error) {
	seats, err := p.Seats(ctx, tx)
	if err != nil {
		return "", err
	}
	spec := hub.Spec{
		ID: store.NewID(), Game: of.Name(), Seats: seats, Policy: table.PauseAndVote,
		Public: !p.Private, Staked: p.Options.Staked(), Watching: p.Watching, Labels: map[string]string{},
	}
	maps.Copy(spec.Labels, p.Labels)
	if p.FreeText && p.Private {
		spec.Labels[talk.Label] = talk.FreeText
	}
	if len(p.People()) == 1 {
		spec.Policy = table.Solo
	} else if spec.Staked {
		spec.Policy = table.Forfeit
	}
	if err := of.Setup(ctx, tx, p, &spec); err != nil {
		return "", err
	}
	return matches.Create(ctx, tx, spec)
}

// People lists the players of every side.
func (p Plan) People() []account.ID {
	var people []account.ID
	for _, side := range p.Sides {
		people = append(people, side.Players...)
	}
	return people
}

// Seats gives a seat to each player and each bot, by side.
func (p Plan) Seats(ctx context.Context, q store.Querier) ([]hub.Seat, error) {
	var seats []hub.Seat
	alone := len(p.People()) == 1
	for index, side := range p.Sides {
		if len(side.Players) == 0 {
			seats = append(seats, hub.Seat{Bot: side.Bot, Name: side.Bot, Side: game.Side(index), Team: side.Team})
		}
		for _, id := range side.Players {
			player, err := account.Find(ctx, q, id)
			if err != nil {
				return nil, err
			}
			seats = append(seats, hub.Seat{Account: id, Name: player.Name, Side: game.Side(index), Team: side.Team, Host: alone || id == p.Host})
		}
	}
	return seats, nil
}
