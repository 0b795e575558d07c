package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accountweb"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/store"
)

type adminCommands struct {
	Create        createCommand  `cmd:"" help:"Create an account, and print its random password."`
	Invite        inviteCommand  `cmd:"" help:"Print a link that creates accounts on a server with --signup invite."`
	Grant         grantCommand   `cmd:"" help:"Make an account an admin."`
	Revoke        revokeCommand  `cmd:"" help:"Take the admin role back."`
	ResetPassword resetCommand   `cmd:"" help:"Give an account a random password, and end its sessions and tokens."`
	Ban           banCommand     `cmd:"" help:"Shut a player out."`
	Unban         unbanCommand   `cmd:"" help:"Lift a ban."`
	Players       playersCommand `cmd:"" help:"List players, accounts first."`
}

// database is embedded by the commands that work on a server's data, running or not.
type database struct {
	server.Storage `embed:""`
}

func (d database) with(ctx context.Context, work func(db *store.DB) error) error {
	if err := d.Check(); err != nil {
		return err
	}
	db, err := store.Open(ctx, d.Location())
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

func accountsOf(db *store.DB) *account.Service {
	accounts := account.NewService(db, clock.System, account.FullCost)
	accounts.OnBan(hub.ResignEverywhere)
	return accounts
}

type playerCommand struct {
	Player string `arg:"" help:"An account's name, or any player's ID."`
	database
	output
}

func (c *playerCommand) withPlayer(ctx context.Context, work func(*account.Service, account.User) error) error {
	return c.with(ctx, func(db *store.DB) error {
		user, err := account.FindByIDOrName(ctx, db, c.Player)
		if errors.Is(err, account.ErrUnknown) {
			return fmt.Errorf("no account is named %q: create it on the site or with rejeu admin create", c.Player)
		} else if err != nil {
			return err
		}
		return work(accountsOf(db), user)
	})
}

func (c *playerCommand) change(ctx context.Context, outcome string, change func(*account.Service, account.ID) (account.User, error)) error {
	return c.withPlayer(ctx, func(accounts *account.Service, user account.User) error {
		changed, err := change(accounts, user.ID)
		if err != nil {
			return err
		}
		return c.print(changed, func(w io.Writer) { fmt.Fprintln(w, changed.Name, outcome) })
	})
}

type (
	grantCommand  struct{ playerCommand }
	revokeCommand struct{ playerCommand }
	unbanCommand  struct{ playerCommand }
	resetCommand  struct{ playerCommand }
)

func (c *grantCommand) Run(ctx context.Context) error {
	return c.change(ctx, "is an admin, and can open /admin", func(accounts *account.Service, id account.ID) (account.User, error) {
		return accounts.SetAdmin(ctx, id, true)
	})
}

func (c *revokeCommand) Run(ctx context.Context) error {
	return c.change(ctx, "is not an admin", func(accounts *account.Service, id account.ID) (account.User, error) {
		return accounts.SetAdmin(ctx, id, false)
	})
}

type banCommand struct {
	playerCommand
	For    time.Duration `placeholder:"TIME" help:"How long it lasts, such as 48h (default: until it is lifted)."`
	Reason string        `placeholder:"TEXT" help:"What the player reads."`
}

func (c *banCommand) Run(ctx context.Context) error {
	if c.For < 0 {
		return errors.New("--for cannot be negative")
	}
	return c.change(ctx, "is banned", func(accounts *account.Service, id account.ID) (account.User, error) {
		return accounts.Ban(ctx, "", id, c.Reason, c.For)
	})
}

func (c *unbanCommand) Run(ctx context.Context) error {
	return c.change(ctx, "is not banned", func(accounts *account.Service, id account.ID) (account.User, error) {
		return accounts.Unban(ctx, "", id)
	})
}

func (c *resetCommand) Run(ctx context.Context) error {
	return c.withPlayer(ctx, func(accounts *account.Service, user account.User) error {
		password, err := accounts.ResetPassword(ctx, "", user.ID)
		if err != nil {
			return err
		}
		return c.printPassword(user, password)
	})
}

func (o output) printPassword(user account.User, password string) error {
	return o.print(map[string]string{"name": user.Name, "password": password}, func(w io.Writer) {
		fmt.Fprintf(w, "new password of %s: %s\n", user.Name, password)
	})
}

type createCommand struct {
	Name string `arg:""`
	database
	output
}

func (c *createCommand) Run(ctx context.Context) error {
	return c.with(ctx, func(db *store.DB) error {
		password := store.NewID()
		user, err := accountsOf(db).Register(ctx, "", c.Name, password)
		if err != nil {
			return err
		}
		return c.printPassword(user, password)
	})
}

type inviteCommand struct {
	Uses      int    `default:"1" help:"How many accounts it can create."`
	Days      int    `default:"7" help:"How long it lasts."`
	PublicURL string `env:"REJEU_PUBLIC_URL" placeholder:"URL" help:"The server's address; without it, only the path is printed."`
	database
	output
}

func (c *inviteCommand) Run(ctx context.Context) error {
	return c.with(ctx, func(db *store.DB) error {
		code, err := accountsOf(db).NewSignupLink(ctx, c.Uses, c.Days)
		if err != nil {
			return err
		}
		link := strings.TrimSuffix(c.PublicURL, "/") + accountweb.InvitationPath(code)
		return c.print(map[string]string{"link": link}, func(w io.Writer) { fmt.Fprintln(w, link) })
	})
}

type playersCommand struct {
	Search string `arg:"" optional:"" help:"Part of a name."`
	Limit  uint16 `default:"100" help:"The most to list."`
	database
	output
}

func (c *playersCommand) Run(ctx context.Context) error {
	return c.with(ctx, func(db *store.DB) error {
		players, err := accountsOf(db).Search(ctx, c.Search, int(c.Limit), 0)
		if err != nil {
			return err
		}
		return c.print(players, func(w io.Writer) {
			fmt.Fprintln(w, "id\tname\tsince\tmarks")
			for _, player := range players {
				fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", player.ID, player.Name, player.Created.Format(time.DateOnly), strings.Join(player.Marks(), ", "))
			}
		})
	})
}
