package echelon

import (
	"cmp"
	"context"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/store"
)

// Stage is how far a draft has come.
type Stage string

// The stages, in order.
const (
	InLobby  Stage = "lobby"
	Drafting Stage = "drafting"
	InCareer Stage = "career"
)

// Settings are what the host decides.
type Settings struct {
	Mode   draft.Mode              `json:"mode" enum:"mono,pro"`
	Order  draft.Order             `json:"order" enum:"snake,classic"`
	Policy draft.Policy            `json:"policy" enum:"careful,classic"`
	Rounds [pack.DivisionCount]int `json:"rounds" doc:"Of elite, pro and continental teams; 0 for the pack's default."`
	Level  string                  `json:"level" enum:"low,median,high" doc:"The budget of every founded team."`
	// ClockSeconds is 0 for no clock.
	ClockSeconds int `json:"clockSeconds" doc:"The time for one pick: 30 to 86400, or 0 for no limit."`
}

// choices is the stored part of a setup that is not a member's.
type choices struct {
	Rules    int      `json:"rules"`
	Settings Settings `json:"settings"`
	// Origin is empty in an imported career, and in a draft made by a release that did not record it.
	Origin packs.Origin `json:"origin,omitempty"`
	// The seeds are secret.
	Seed       game.Seed `json:"seed"`
	CareerSeed game.Seed `json:"careerSeed"`
	// ByHand lists team ids in the order that the host gave. Teams that came later follow them.
	ByHand  []string      `json:"byHand,omitempty"`
	Removed lobby.Removed `json:"removed,omitempty"`
	// Launched is the setup, without its pack, once it is fixed: members may still leave.
	Launched *draft.Setup `json:"launched,omitempty"`
}

// Member is a person in a draft.
type Member struct {
	Account account.ID `json:"account"`
	Name    string     `json:"name"`
	Side    game.Side  `json:"-"`
	Banned  bool       `json:"-"`
	// TeamID is empty until the person has founded or taken a team.
	TeamID   string                      `json:"team"`
	Founding store.JSON[*draft.Founding] `json:"-"`
}

// AccountID implements lobby.Person.
func (m Member) AccountID() account.ID { return m.Account }

type row struct {
	ID          string
	Stage       Stage
	Live        bool
	Fingerprint string
	Revision    int
	Choices     store.JSON[choices]
	Updated     time.Time
}

// expires is zero once the draft has started, since it is then kept for good.
func (r row) expires() time.Time {
	if r.Stage != InLobby {
		return time.Time{}
	}
	return r.Updated.Add(lobbyLife)
}

func (s *Service) originOf(r row) packs.Origin {
	return cmp.Or(r.Choices.Value.Origin, s.catalogue.OriginOfContent(r.Fingerprint))
}

// record is a draft as read for one caller.
type record struct {
	row
	pack    *pack.Pack
	members lobby.Roster[Member]
	// caller is nil for someone who only has the link.
	caller *Member
	// dropped are the banned people of a lobby. They are not among its members, and its next change takes them out for good.
	dropped []Member
}

// read finds a draft for a member, or a live lobby for anyone.
func (s *Service) read(ctx context.Context, q store.Querier, caller account.ID, id string) (*record, error) {
	r, err := s.readAny(ctx, q, id)
	if err != nil {
		return nil, err
	}
	if r.Stage == InLobby {
		r.members, r.dropped = splitBanned(r.members, caller)
	}
	r.caller = r.members.Find(caller)
	if r.caller == nil && (!r.Live || len(r.members) == 0) {
		return nil, ErrNotFound
	}
	return r, nil
}

func (s *Service) readAsMember(ctx context.Context, q store.Querier, caller account.ID, id string) (*record, error) {
	r, err := s.read(ctx, q, caller, id)
	if err == nil && r.caller == nil {
		return nil, ErrNotFound
	}
	return r, err
}

func (s *Service) readAny(ctx context.Context, q store.Querier, id string) (*record, error) {
	found, err := store.OneOr[row](ctx, q, ErrNotFound, `SELECT id, stage, live, fingerprint, revision, choices, updated_at FROM echelon_drafts WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	r := &record{row: found}
	if r.members, err = store.All[Member](ctx, q, `
		SELECT m.account_id, u.name, u.banned, m.side, m.team_id, m.founding
		FROM echelon_members m JOIN users u ON u.id = m.account_id
		WHERE m.draft_id = $1 ORDER BY m.arrival`, id); err != nil {
		return nil, err
	}
	r.pack, err = s.packOf(ctx, q, found.Fingerprint)
	return r, err
}

func (r *record) callerIsHost() bool {
	return r.caller != nil && r.members.CheckHost(r.caller.Account) == nil
}

// write stores the row under a new revision, which is what open lobbies watch.
func (s *Service) write(ctx context.Context, tx *store.Tx, r *record) error {
	for _, member := range r.dropped {
		if err := deleteMember(ctx, tx, r.ID, member.Account); err != nil {
			return err
		}
	}
	r.Revision++
	r.Updated = s.clock.Now()
	return tx.Exec(ctx, `UPDATE echelon_drafts SET stage = $1, revision = $2, choices = $3, updated_at = $4 WHERE id = $5`,
		r.Stage, r.Revision, r.Choices, r.Updated, r.ID)
}
