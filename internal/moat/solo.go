package moat

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/store"
)

// DefaultBot is the opponent of a player who chose none.
const DefaultBot = "easy"

// Solo is a free-for-all of one player against bots.
type Solo struct {
	Race      string     `json:"race,omitempty" doc:"humans, elves, dwarves or demons; drawn if absent."`
	Opponents []Opponent `json:"opponents,omitempty" maxItems:"3" doc:"One easy bot if absent."`
	Size      int        `json:"size,omitempty" doc:"The map's width in cells; 288 if absent."`
	Tuning    int        `json:"tuning,omitempty" minimum:"0" doc:"The number of a tuning; the active one if absent."`
	Tile      *int       `json:"tile,omitempty" doc:"A tile of the world to fight on, which makes the match public."`
	Speed     float64    `json:"speed,omitempty" minimum:"0.25" maximum:"32" doc:"The speed at the start; 1 if absent."`
	Map       *Map       `json:"map,omitempty" doc:"Drawn, and kept secret, if absent. It does not go with a tile."`
	MapCode   string     `json:"mapCode,omitempty" maxLength:"40" doc:"A map's code, in place of map and size. The rest of the match's chance stays secret."`
}

// Map is a seed that a player has chosen, which repeats all the chance of a match.
type Map struct {
	Seed    uint64 `json:"seed" minimum:"0" maximum:"9007199254740991"`
	Tile    *int   `json:"tile,omitempty" minimum:"0" maximum:"24" doc:"The part of the world that it shows, with nothing at stake; drawn from the seed if absent."`
	Variant string `json:"variant,omitempty" doc:"The race whose land it is; drawn from the seed if absent."`
}

// Opponent is a bot's side.
type Opponent struct {
	Bot  string `json:"bot,omitempty" doc:"A level or a personality; easy if absent."`
	Race string `json:"race,omitempty" doc:"Drawn if absent."`
}

// StartSolo starts a player's match against bots, and gives its ID.
func (l *Launcher) StartSolo(ctx context.Context, db *store.DB, player account.ID, solo Solo) (id string, err error) {
	if solo.Map != nil && solo.Tile != nil {
		return "", ErrSecretMap
	}
	if solo.Map != nil && solo.MapCode != "" {
		return "", ErrTwoMaps
	}
	again, err := json.Marshal(solo)
	if err != nil {
		return "", err
	}
	plan := launch.Plan{
		Sides:   []launch.Side{{Race: solo.Race, Players: []account.ID{player}}},
		Options: &Options{Size: solo.Size, Tuning: solo.Tuning, Tile: solo.Tile, Map: solo.MapCode, chosen: solo.Map, speed: solo.Speed},
		Private: solo.Tile == nil, Labels: map[string]string{"mode": "solo", "again": string(again)},
	}
	if len(solo.Opponents) == 0 {
		solo.Opponents = []Opponent{{}}
	}
	for _, opponent := range solo.Opponents {
		plan.Sides = append(plan.Sides, launch.Side{Race: opponent.Race, Team: len(plan.Sides), Bot: cmp.Or(opponent.Bot, DefaultBot)})
	}
	err = db.Tx(ctx, func(tx *store.Tx) error {
		id, err = plan.Start(ctx, tx, l.Hub, l)
		return err
	})
	return id, err
}
