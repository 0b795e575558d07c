package results

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// curveLength is the number of games that a rating curve goes back.
const curveLength = 200

// Profile is what anyone may know of a player.
type Profile struct {
	Player    account.User `json:"player"`
	Matches   int          `json:"matches" doc:"Finished matches of Moat, rated or not."`
	Victories int          `json:"victories"`
	Ratings   []Ladder     `json:"ratings"`
	Styles    []Tally      `json:"styles"`
	Awards    []Tally      `json:"awards"`
	Praise    []Tally      `json:"praise"`
}

// Ladder is a player's standing in one mode, and how it came about.
type Ladder struct {
	rating.Standing
	Curve []rating.Points `json:"curve" doc:"The points before the latest 200 games, then after each. Empty before the first."`
}

// Tally is how often a style, an award or a praise was received.
type Tally struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// tallies adds up what was found for each of some names.
func tallies(names []string, found []Tally) []Tally {
	all := make([]Tally, len(names))
	for i, name := range names {
		all[i].Name = name
		for _, tally := range found {
			if tally.Name == name {
				all[i].Count += tally.Count
			}
		}
	}
	return all
}

// ProfileOf gives a player's profile.
func ProfileOf(ctx context.Context, q store.Querier, id account.ID) (profile Profile, err error) {
	if profile.Player, err = account.Find(ctx, q, id); err != nil {
		return Profile{}, err
	}
	if profile.Ratings, err = laddersOf(ctx, q, id); err != nil {
		return Profile{}, err
	}
	// Verdicts, honours and praises share no name.
	found, err := store.All[Tally](ctx, q, `SELECT name, COUNT(*) AS count FROM (
		SELECT r.verdict AS name FROM match_seats s JOIN seat_results r USING (match_id, seat) WHERE s.account_id = $1
		UNION ALL SELECT h.name FROM match_seats s JOIN seat_honours h USING (match_id, seat) WHERE s.account_id = $1
		UNION ALL SELECT p.name FROM match_seats s JOIN praises p ON p.match_id = s.match_id AND p.to_seat = s.seat WHERE s.account_id = $1
	) received GROUP BY name`, id)
	profile.Styles, profile.Awards = tallies(honours.StyleNames(), found), tallies(honours.AwardNames(), found)
	profile.Praise = tallies(Praises, found)
	verdicts := tallies([]string{string(Victory), string(Defeat), string(Draw)}, found)
	profile.Victories, profile.Matches = verdicts[0].Count, verdicts[0].Count+verdicts[1].Count+verdicts[2].Count
	return profile, err
}

func laddersOf(ctx context.Context, q store.Querier, id account.ID) ([]Ladder, error) {
	standings, err := rating.Standings(ctx, q, "", id)
	if err != nil {
		return nil, err
	}
	ladders := make([]Ladder, len(standings))
	for i, standing := range standings {
		changes, err := rating.History(ctx, q, id, standing.Mode, curveLength)
		if err != nil {
			return nil, err
		}
		curve := []rating.Points{}
		for _, change := range changes {
			if len(curve) == 0 {
				curve = append(curve, change.Before)
			}
			curve = append(curve, change.After)
		}
		ladders[i] = Ladder{standing, curve}
	}
	return ladders, nil
}
