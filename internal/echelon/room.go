package echelon

import (
	"context"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
)

// Room is what the draft screen loads once. The picks come by the match's socket, and name these
// teams and riders by index.
type Room struct {
	Pack     string      `json:"pack"`
	Live     bool        `json:"live"`
	Settings Settings    `json:"settings"`
	Focus    pack.Focus  `json:"focus" doc:"That of the caller's team."`
	Teams    []Team      `json:"teams"`
	Groups   [][]int     `json:"groups"`
	Riders   []PoolRider `json:"riders"`
}

// Identity is what is known of a rider in a draft and in a career alike.
type Identity struct {
	Name    string     `json:"name"`
	Country string     `json:"country"`
	Age     int        `json:"age" doc:"On the first day of the season."`
	Height  int        `json:"height"`
	Weight  int        `json:"weight"`
	Salary  pack.Cents `json:"salary"`
}

func identityOf(p *pack.Pack, rider *pack.Rider) Identity {
	return Identity{rider.Name, rider.Country, rider.Age(p.FirstDay()), rider.HeightCm, rider.WeightKg, rider.Salary}
}

// PoolRider has exact ratings.
type PoolRider struct {
	Identity
	Attributes [pack.AttributeCount]int       `json:"attributes"`
	Aptitudes  [pack.TerrainCount]pack.Tenths `json:"aptitudes" doc:"In tenths."`
	Best       pack.Terrain                   `json:"best"`
}

// Room is the one reply with exact ratings: for a member, while the draft is played and open.
func (s *Service) Room(ctx context.Context, caller account.ID, id string) (*Room, error) {
	r, err := s.readOpen(ctx, caller, id, Drafting)
	if err != nil {
		return nil, err
	}
	setup, plan, err := r.plan()
	if err != nil {
		return nil, err
	}
	room := &Room{
		Pack: r.pack.Name, Live: r.Live, Settings: r.Choices.Value.Settings, Focus: plan.Pack.Teams[plan.Sides[r.caller.Side]].Focus,
		Teams: r.teams(setup, plan), Groups: plan.Groups, Riders: make([]PoolRider, len(r.pack.Riders)),
	}
	for i := range r.pack.Riders {
		rider := &r.pack.Riders[i]
		room.Riders[i] = PoolRider{Identity: identityOf(r.pack, rider), Aptitudes: rider.Ratings.Aptitudes(), Best: rider.Ratings.BestTerrain()}
		for attribute, rating := range rider.Ratings {
			room.Riders[i].Attributes[attribute] = int(rating)
		}
	}
	return room, nil
}
