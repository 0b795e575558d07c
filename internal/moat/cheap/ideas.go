package cheap

import (
	"slices"

	"github.com/rejeu/rejeu/internal/moat/bot"
)

type idea struct {
	name       string
	parameters []parameter
	script     func(values map[string]int) bot.Script
}

// economy is the parameters of every idea: the town, and the stream of soldiers that comes out of it.
var economy = []parameter{
	{"workers", 5, 14, 40}, {"farms", 2, 16, 44}, {"barracks", 1, 5, 12}, {"arm", 5, 8, 30}, {"wave", 1, 6, 60}, {"headlong", 0, 0, 1},
}

// town is the economy of the ideas that need a large one, and boom adds their waves.
var (
	town = []parameter{{"workers", 10, 55, 60}, {"farms", 8, 30, 44}, {"barracks", 3, 14, 16}, {"arm", 5, 24, 40}, {"research", 0, 2, 3}}
	boom = slices.Concat(town, []parameter{{"wave", 1, 45, 140}, {"headlong", 0, 0, 1}})
)

// mixed is the parameters of an army of every kind, in percent of its cost.
var mixed = []parameter{{"archers", 0, 20, 70}, {"catapults", 0, 55, 70}}

// plain is the script of the parameters that several ideas have. Those that an idea lacks are 0.
func plain(v map[string]int) bot.Script {
	return bot.Script{
		Workers: v["workers"], Farms: v["farms"], Barracks: v["barracks"], Towers: v["towers"], ArmAt: v["arm"], Research: v["research"],
		Archers: v["archers"], Catapults: v["catapults"], Wave: v["wave"], Dive: v["dive"], Headlong: v["headlong"] == 1,
		Guard: v["guard"], Keep: v["moat"] == 1, Marsh: v["marsh"] == 1,
	}
}

// stream spends all that it can on archers, or on catapults.
func stream(archers, catapults int) func(map[string]int) bot.Script {
	return func(v map[string]int) bot.Script {
		script := plain(v)
		script.Archers, script.Catapults = archers, catapults
		return script
	}
}

// raid is an idea that sends a crew of workers once the side has start of them, and follows up with warriors.
func raid(name string, crew, reach parameter, act func(*party, bot.Turn)) idea {
	return idea{
		name:       name,
		parameters: slices.Concat([]parameter{crew, {"start", 5, 6, 16}, reach}, economy),
		script: func(v map[string]int) bot.Script {
			script := plain(v)
			script.Workers = max(script.Workers, v["start"])
			p := &party{size: v["crew"], start: v["start"], reach: v["reach"], act: act}
			script.Errand = p.run
			return script
		},
	}
}

var ideas = []idea{
	{"warriors", economy, plain},
	{"archers", boom, stream(100, 0)},
	{"catapults", boom, stream(0, 100)},
	{"army", slices.Concat(mixed, []parameter{{"dive", 0, 0, 24}}, boom), plain},
	raid("workers", parameter{"crew", 3, 6, 16}, parameter{"reach", 3, 6, 12}, (*party).brawl),
	raid("towers", parameter{"crew", 1, 3, 6}, parameter{"reach", 6, 13, 22}, (*party).creep),
	raid("barracks", parameter{"crew", 1, 2, 5}, parameter{"reach", 12, 22, 40}, (*party).camp),
	raid("moat", parameter{"crew", 2, 5, 12}, parameter{"reach", 3, 5, 14}, (*party).digIn),
	raid("pits", parameter{"crew", 1, 3, 8}, parameter{"reach", 3, 4, 9}, (*party).digPits),
	raid("lava", parameter{"crew", 1, 3, 8}, parameter{"reach", 2, 4, 8}, (*party).scald),
	{"monument", slices.Concat([]parameter{{"guard", 1, 110, 150}, {"towers", 0, 0, 16}, {"moat", 0, 1, 1}, {"marsh", 0, 1, 1}}, mixed, town), plain},
}
