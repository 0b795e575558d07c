package cheap

// Known names the strategies that did best against the bots in searches of many thousands of matches.
var Known = []string{
	"monument:guard=150:towers=16:archers=27:catapults=70:workers=51:farms=20:arm=35:research=3",
	"monument:guard=150:towers=16:archers=27:catapults=70:workers=51:farms=17:arm=35:research=3",
	"monument:guard=90:towers=16:archers=27:catapults=70:workers=51:farms=26:arm=35:research=3",
	"army:archers=35:catapults=64:workers=57:farms=36:barracks=16:research=3:wave=75",
	"army:archers=35:catapults=49:workers=57:farms=39:barracks=16:research=3:wave=75:headlong=1",
	"army:archers=67:catapults=0:dive=15:workers=12:farms=14:barracks=6:arm=18:research=1:wave=9:headlong=1",
	"workers:crew=3:start=5:reach=9:workers=5:farms=6:arm=5:wave=1:headlong=1",
	"barracks:reach=24:workers=8:farms=6:barracks=4:wave=1:headlong=1",
}
