package onlineweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/social"
)

func (r routes) mountFriends() {
	r.router.Page(httpd.Route{Pattern: "GET /friends", Access: httpd.Account}, func(req *httpd.Request) (httpd.Page, error) {
		return httpd.Page{Template: "online/friends", Title: req.T("nav.friends")}, nil
	})
	answer(r, httpd.Route{Pattern: "GET /api/friends", Access: httpd.Account, Summary: "List your friends, requests and blocks"},
		func(ctx context.Context, user account.User, _ *httpd.None) (social.Contacts, error) {
			return social.ContactsOf(ctx, r.DB, user.ID)
		})
	act(r, httpd.Route{Pattern: "POST /api/friends", Access: httpd.Account, Limit: invitations, Summary: "Send a friend request, or accept one"},
		func(ctx context.Context, user account.User, in *toTarget) error {
			other, err := in.Body.resolve(ctx, r.DB)
			if err != nil {
				return err
			}
			return r.Social.Befriend(ctx, user.ID, other)
		})
	act(r, httpd.Route{Pattern: "DELETE /api/friends/{id}", Access: httpd.Account, Summary: "End a friendship, or decline or withdraw a request"},
		func(ctx context.Context, user account.User, in *byPlayer) error {
			return r.Social.Unfriend(ctx, user.ID, in.ID)
		})
	act(r, httpd.Route{Pattern: "PUT /api/blocks/{id}", Access: httpd.Account, Summary: "Block a player"},
		func(ctx context.Context, user account.User, in *byPlayer) error {
			return r.Social.Block(ctx, user.ID, in.ID)
		})
	act(r, httpd.Route{Pattern: "DELETE /api/blocks/{id}", Access: httpd.Account, Summary: "Lift a block"},
		func(ctx context.Context, user account.User, in *byPlayer) error {
			return r.Social.Unblock(ctx, user.ID, in.ID)
		})
}

// NewInvitation asks a friend into the caller's lobby or party.
type NewInvitation struct {
	Kind online.InvitationKind `json:"kind" enum:"lobby,party"`
	Target
}

func (r routes) mountInvitations() {
	act(r, httpd.Route{Pattern: "POST /api/invitations", Access: httpd.Account, Limit: invitations, Summary: "Invite a friend to your lobby or party"},
		func(ctx context.Context, user account.User, in *struct{ Body NewInvitation }) error {
			friend, err := in.Body.resolve(ctx, r.DB)
			if err != nil {
				return err
			}
			return r.Invite(ctx, in.Body.Kind, user.ID, friend)
		})
	answer(r, httpd.Route{Pattern: "POST /api/invitations/{id}/accept", Access: httpd.Account, Summary: "Accept an invitation or a challenge"},
		func(ctx context.Context, user account.User, in *httpd.ByID) (online.Invitation, error) {
			return r.Accept(ctx, in.ID, user)
		})
	act(r, httpd.Route{Pattern: "DELETE /api/invitations/{id}", Access: httpd.Account, Summary: "Decline or withdraw an invitation"},
		func(ctx context.Context, user account.User, in *httpd.ByID) error {
			return r.Dismiss(ctx, in.ID, user.ID)
		})
}

func (r routes) mountChallenges() {
	answer(r, httpd.Route{Pattern: r.pattern("POST", "/challenges"), Access: httpd.Account, Limit: invitations, Summary: "Challenge any account to a duel"},
		func(ctx context.Context, user account.User, in *toTarget) (lobby Created, err error) {
			rival, err := in.Body.resolve(ctx, r.DB)
			if err == nil {
				lobby.ID, err = r.Challenge(ctx, r.game, user, rival)
			}
			return lobby, err
		})
}
