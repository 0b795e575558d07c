package echelon

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/store"
)

// Summary is a draft or a career in a person's list.
type Summary struct {
	ID      string       `json:"id"`
	Stage   Stage        `json:"stage" enum:"lobby,drafting,career"`
	Live    bool         `json:"live"`
	Pack    string       `json:"pack"`
	Origin  packs.Origin `json:"origin" enum:"shipped,hosted,uploaded" doc:"Where the pack comes from."`
	Team    string       `json:"team" doc:"The name of the person's team, once chosen."`
	People  int          `json:"people"`
	Season  int          `json:"season,omitempty" doc:"Of a career: 1 in its first."`
	Updated time.Time    `json:"updated"`
	Expires time.Time    `json:"expires,omitzero" doc:"When a lobby is deleted, unless it changes or starts."`
}

// List gives a person's drafts and careers, the latest first.
func (s *Service) List(ctx context.Context, person account.ID) ([]Summary, error) {
	return s.list(ctx, s.db, person)
}

func (s *Service) list(ctx context.Context, q store.Querier, person account.ID) ([]Summary, error) {
	rows, err := store.All[struct {
		row
		Pack, Team    string
		People, Years int
	}](ctx, q, `
		SELECT d.id, d.stage, d.live, d.fingerprint, d.revision, d.choices, d.updated_at, p.name AS pack, m.team_name AS team,
			(SELECT COUNT(*) FROM echelon_members o WHERE o.draft_id = d.id) AS people,
			(SELECT COUNT(*) FROM echelon_yearbooks y WHERE y.draft_id = d.id) AS years
		FROM echelon_members m
		JOIN echelon_drafts d ON d.id = m.draft_id
		JOIN echelon_packs p ON p.fingerprint = d.fingerprint
		WHERE m.account_id = $1 ORDER BY d.updated_at DESC, d.id`, person)
	summaries := make([]Summary, len(rows))
	for i, r := range rows {
		summaries[i] = Summary{
			ID: r.ID, Stage: r.Stage, Live: r.Live, Pack: r.Pack, Origin: s.originOf(r.row),
			Team: r.Team, People: r.People, Updated: r.Updated, Expires: r.expires(),
		}
		if r.Stage == InCareer {
			summaries[i].Season = r.Years + 1
		}
	}
	return summaries, err
}
