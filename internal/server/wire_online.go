package server

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/moatweb"
	"github.com/rejeu/rejeu/internal/online"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/onlineweb"
	"github.com/rejeu/rejeu/internal/online/rating"
)

const upkeepPeriod = time.Second

// OnlineFlags are the settings of playing with others.
type OnlineFlags struct {
	ConfirmTime   time.Duration `default:"20s" group:"Playing online" help:"Time to accept a ranked match (default: ${default})."`
	LobbyFillTime time.Duration `default:"5m" group:"Playing online" help:"Time after which a public lobby that has not filled is cancelled (default: ${default})."`
	OfflineAfter  time.Duration `default:"30s" group:"Playing online" help:"Silence after which a player is offline and leaves the queue (default: ${default})."`
	AbsentAfter   time.Duration `default:"3m" group:"Playing online" help:"Silence after which a player leaves their lobby and party (default: ${default})."`
}

func (a *App) wireOnline(context.Context) error {
	flags := a.Config.OnlineFlags
	if min(flags.ConfirmTime, flags.LobbyFillTime, flags.OfflineAfter, flags.AbsentAfter) < 5*upkeepPeriod {
		return errors.New("--confirm-time, --lobby-fill-time, --offline-after and --absent-after must each be at least 5s")
	}
	service, stop, err := online.New(a.DB, a.Clock, a.Bus, a.Hub, online.Delays{
		Offline: flags.OfflineAfter, Absent: flags.AbsentAfter, Confirm: flags.ConfirmTime, Fill: flags.LobbyFillTime,
	})
	if err != nil {
		return err
	}
	a.Online = service
	a.OnClose(func() error {
		stop()
		return nil
	})
	a.Every("online upkeep", upkeepPeriod, service.Upkeep)
	a.Hub.OnSettle(service.Settle)
	a.Hub.OnRuling(service.Ruled)
	a.Hub.OnOut(service.Released)
	a.Hub.AddWatchRule(lobby.Watchers)
	a.Accounts.OnRename(service.Renamed)
	a.Accounts.OnBan(service.Withdraw)
	a.Accounts.AddPersonalData(account.PersonalData{Name: "online", Export: online.Export, Erase: service.Withdraw})
	a.Accounts.AddPersonalData(account.PersonalData{Name: "ratings", Export: rating.Export})
	onlineweb.MountGame[moat.Options, moatweb.NewLobby](a.Router, service, moat.OnlineKey, a.Launcher)
	moatweb.MountLobbies(a.Router, a.DB, service.Lobbies)
	a.wireTournaments()
	onlineweb.Mount(a.Router, service)
	return nil
}

func (a *App) wireTournaments() {
	tournaments := a.Online.Tournaments
	a.Every("tournaments", upkeepPeriod, tournaments.Sweep)
	a.Hub.OnSettle(tournaments.Settle)
	a.Hub.OnRuling(tournaments.Ruled)
	a.Hub.AddWatchRule(tournaments.Watchers)
	a.Accounts.OnRename(tournaments.Renamed)
	a.Accounts.AddPersonalData(tournaments.PersonalData())
	onlineweb.MountTournaments[moat.Options, moatweb.NewTournament](a.Router, a.Online, moat.OnlineKey)
	moatweb.MountTournaments(a.Router, a.DB, tournaments)
}
