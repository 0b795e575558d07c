package online

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/queue"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/online/tournament"
	"github.com/rejeu/rejeu/internal/store"
)

// State is all that the service has to show one player.
type State struct {
	Me account.User `json:"me"`
	social.Contacts
	Invitations []Invitation   `json:"invitations" doc:"Sent and received."`
	Race        string         `json:"race" doc:"The race taken into ranked matches."`
	Party       *Party         `json:"party,omitempty"`
	Search      *queue.Search  `json:"search,omitempty"`
	Lobby       *lobby.View    `json:"lobby,omitempty"`
	Match       string         `json:"match,omitempty" doc:"The live match with other people that the player is in."`
	Notice      *notify.Notice `json:"notice,omitempty" doc:"Why something just happened to the player."`

	Summons []tournament.Summons `json:"summons,omitempty" doc:"The tournaments that wait for the player to check in, or to be ready."`
}

// Party is a party as its members see it.
type Party struct {
	ID       string           `json:"id"`
	Members  []PartyMember    `json:"members" doc:"The leader comes first."`
	Messages []social.Message `json:"messages"`
}

// PartyMember is one player of a party.
type PartyMember struct {
	presence.Player
	Race string `json:"race"`
	Away bool   `json:"away"`
	Busy bool   `json:"busy" doc:"In a lobby or a match, which keeps the party from searching."`
}

// State reads what a player is shown.
func (s *Service) State(ctx context.Context, id account.ID) (state State, err error) {
	if state.Me, err = account.Find(ctx, s.DB, id); err != nil {
		return state, err
	}
	if state.Me.Banned {
		return state, account.ErrBanned
	}
	where, err := presence.LocateOne(ctx, s.DB, id)
	if err != nil {
		return state, err
	}
	state.Match = where.Match
	if state.Contacts, err = social.ContactsOf(ctx, s.DB, id); err != nil {
		return state, err
	}
	if state.Invitations, err = s.invitationsOf(ctx, id); err != nil {
		return state, err
	}
	if state.Race, err = queue.RaceOf(ctx, s.DB, id); err != nil {
		return state, err
	}
	if state.Notice, err = s.Notifier.Notice(ctx, s.DB, id); err != nil {
		return state, err
	}
	if state.Summons, err = s.Tournaments.SummonsOf(ctx, id); err != nil {
		return state, err
	}
	return state, s.readGroups(ctx, &state, where)
}

// readGroups may find that a group has gone since the player was located. An announcement follows.
func (s *Service) readGroups(ctx context.Context, state *State, where presence.Location) (err error) {
	if where.Party != "" {
		if state.Party, err = readParty(ctx, s.DB, where.ID); err != nil {
			return err
		}
	}
	if where.Ticket != "" {
		if state.Search, err = queue.SearchOf(ctx, s.DB, where.ID); err != nil {
			return err
		}
	}
	if where.Lobby != "" {
		view, err := s.Lobbies.Find(ctx, where.Lobby, where.ID)
		if err == nil {
			state.Lobby = &view
		} else if !errors.Is(err, lobby.ErrUnknown) {
			return err
		}
	}
	return nil
}

func readParty(ctx context.Context, q store.Querier, id account.ID) (*Party, error) {
	party, err := queue.PartyOf(ctx, q, id)
	if err != nil || party.ID == "" {
		return nil, err
	}
	found, err := presence.Locate(ctx, q, party.Members...)
	if err != nil {
		return nil, err
	}
	view := &Party{ID: party.ID}
	for _, member := range party.Members {
		race, err := queue.RaceOf(ctx, q, member)
		if err != nil {
			return nil, err
		}
		where := found[member]
		view.Members = append(view.Members, PartyMember{
			Player: where.Player, Race: race, Away: !where.Online, Busy: where.Lobby != "" || where.Match != "",
		})
	}
	view.Messages, err = social.Messages(ctx, q, party.ID, id)
	return view, err
}

// topics lists everything whose change could change the state.
func (state *State) topics() []string {
	topics := []string{string(state.Me.ID)}
	for _, friend := range state.Friends {
		topics = append(topics, string(friend.ID))
	}
	for _, invitation := range state.Invitations {
		topics = append(topics, string(invitation.From.ID), string(invitation.To.ID))
		if invitation.Lobby != "" {
			topics = append(topics, invitation.Lobby)
		}
	}
	if state.Party != nil {
		topics = append(topics, state.Party.ID)
		for _, member := range state.Party.Members {
			topics = append(topics, string(member.ID))
		}
	}
	if state.Lobby != nil {
		topics = append(topics, state.Lobby.ID)
		for _, member := range state.Lobby.Members {
			topics = append(topics, string(member.ID))
		}
	}
	if state.Search != nil && state.Search.Proposal != nil {
		topics = append(topics, state.Search.Proposal.ID)
	}
	return topics
}

// Export gives a player's friends, ranked race and messages for their account's export.
func Export(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	contacts, err := social.ContactsOf(ctx, q, id)
	if err != nil {
		return nil, err
	}
	race, err := queue.RaceOf(ctx, q, id)
	if err != nil {
		return nil, err
	}
	messages, err := social.ExportMessages(ctx, q, id)
	return map[string]any{"circle": contacts, "rankedRace": race, "messages": messages}, err
}
