package server

// schemaNames gives the OpenAPI document's name of each type that the code calls otherwise. Generated
// clients use those names, so a type that moves or is renamed gets a row.
var schemaNames = map[string]string{
	"accountweb.IssuedLink":  "adminweb.IssuedLink",
	"accountweb.LinkTerms":   "adminweb.LinkTerms",
	"accountweb.NewPassword": "adminweb.NewPassword",
	"echelon.Progress":       "echelon.Whereabouts",
	"lobby.View":             "lobby.Room",
	"moat.Options":           "lobby.Options",
	"moatweb.NewLobby":       "onlineweb.NewLobby",
	"notify.Notice":          "presence.Notice",
	"online.Invitation":      "invitation.Invitation",
	"queue.Count":            "queue.Crowd",
	"social.Contacts":        "social.Circle",
	"social.Message":         "chat.Message",
	"social.Speech":          "chat.Speech",
	"moatweb.TileHistory":    "worldweb.TileHistory",
	"moatweb.Catalogue":      "tuningweb.Catalogue",
	"moatweb.ChangedCopy":    "tuningweb.ChangedCopy",
	"moatweb.Stored":         "tuningweb.Stored",
	"moatweb.FiledReport":    "honoursweb.FiledReport",
	"moatweb.NewPraise":      "honoursweb.NewPraise",

	"seasons.Accounts":    "campaign.Accounts",
	"seasons.Outing":      "campaign.Outing",
	"seasons.Overview":    "campaign.Overview",
	"seasons.Person":      "campaign.Person",
	"seasons.Placing":     "campaign.Placing",
	"seasons.Race":        "campaign.Race",
	"seasons.RaceResult":  "campaign.RaceResult",
	"seasons.RankedRider": "campaign.RankedRider",
	"seasons.Rider":       "campaign.Rider",
	"seasons.SquadRider":  "campaign.SquadRider",
	"seasons.StageResult": "campaign.StageResult",
	"seasons.Team":        "campaign.Team",
	"seasons.TeamPlacing": "campaign.TeamPlacing",

	"echelonweb.Lineup":     "seasonweb.Lineup",
	"echelonweb.NextRace":   "seasonweb.NextRace",
	"echelonweb.PaceChoice": "seasonweb.PaceChoice",
	"echelonweb.Revision":   "seasonweb.Revision",
}
