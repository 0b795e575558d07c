package cheap

import (
	"slices"

	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/rts"
)

type idea struct {
	name       string
	parameters []parameter
	script     func(values map[string]int) bot.Script
}

// economy is the parameters of every idea: the town, and the stream of soldiers that comes out of it.
var economy = []parameter{
	{"workers", 5, 14, 40}, {"farms", 2, 16, 44}, {"barracks", 1, 5, 12}, {"arm", 5, 8, 30}, {"wave", 1, 6, 60},
}

// boom is the economy of the ideas that need a large town.
var boom = []parameter{
	{"workers", 5, 34, 40}, {"farms", 2, 26, 44}, {"barracks", 1, 9, 12}, {"arm", 5, 22, 30}, {"wave", 1, 45, 60},
}

func stream(soldier rts.Kind) func(map[string]int) bot.Script {
	return func(v map[string]int) bot.Script {
		return bot.Script{
			Workers: v["workers"], Farms: v["farms"], Barracks: v["barracks"], ArmAt: v["arm"], Soldier: soldier, Share: 100, Wave: v["wave"],
		}
	}
}

// raid is an idea that sends a crew of workers once the side has start of them, and follows up with warriors.
func raid(name string, crew, reach parameter, act func(*party, bot.Turn)) idea {
	return idea{
		name:       name,
		parameters: slices.Concat([]parameter{crew, {"start", 5, 6, 16}, reach}, economy),
		script: func(v map[string]int) bot.Script {
			script := stream(rts.Melee)(v)
			script.Workers = max(script.Workers, v["start"])
			p := &party{size: v["crew"], start: v["start"], reach: v["reach"], act: act}
			script.Errand = p.run
			return script
		},
	}
}

var ideas = []idea{
	{"warriors", economy, stream(rts.Melee)},
	{"archers", boom, stream(rts.Ranged)},
	{"catapults", boom, stream(rts.Catapult)},
	raid("workers", parameter{"crew", 3, 6, 16}, parameter{"reach", 3, 6, 12}, (*party).brawl),
	raid("towers", parameter{"crew", 1, 3, 6}, parameter{"reach", 6, 13, 22}, (*party).creep),
	raid("barracks", parameter{"crew", 1, 2, 5}, parameter{"reach", 12, 22, 40}, (*party).camp),
	raid("moat", parameter{"crew", 2, 5, 12}, parameter{"reach", 3, 5, 14}, (*party).digIn),
	raid("pits", parameter{"crew", 1, 3, 8}, parameter{"reach", 3, 4, 9}, (*party).digPits),
	raid("lava", parameter{"crew", 1, 3, 8}, parameter{"reach", 2, 4, 8}, (*party).scald),
	{
		"monument", slices.Concat([]parameter{{"towers", 0, 4, 16}, {"moat", 0, 1, 1}, {"archers", 0, 40, 60}}, boom[:4]),
		func(v map[string]int) bot.Script {
			script := stream(rts.Ranged)(v)
			script.Share = v["archers"]
			script.Monument, script.Moat, script.Towers = true, v["moat"] == 1, v["towers"]
			return script
		},
	},
}
