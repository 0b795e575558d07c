package stage

import "github.com/rejeu/rejeu/internal/base/random"

// Invented places are a stem and an ending.
var (
	placeStems = []string{
		"Bel", "Mont", "Val", "Roche", "Char", "Font", "Pierre", "Sauve", "Cour", "Mar", "Beau", "Lau",
		"Ver", "Tour", "Gran", "Cham", "Fau", "Ser", "Bois", "Cler", "Pra", "Mal", "Noir", "Ven",
	}
	placeEndings  = []string{"vaux", "lière", "bonne", "sagne", "zac", "nelle", "rieux", "dray", "gny", "lande", "tagnac", "vières", "jols", "mance"}
	sectorEndings = []string{"becque", "ghem", "court", "chies", "gnies", "zeele"}
)

// nameFeatures names the climbs and sectors that have no name, each from another stem.
func (r *Route) nameFeatures(luck *random.Stream) {
	stem := luck.Below(len(placeStems))
	place := func(endings []string) string {
		stem += 5
		return placeStems[stem%len(placeStems)] + endings[luck.Below(len(endings))]
	}
	for i, climb := range r.Climbs {
		switch {
		case climb.Name != "":
		case climb.To-climb.From >= 6000:
			r.Climbs[i].Name = "Col de " + place(placeEndings)
		case climb.Gradient >= 85:
			r.Climbs[i].Name = "Mur de " + place(placeEndings)
		default:
			r.Climbs[i].Name = "Côte de " + place(placeEndings)
		}
	}
	for i, sector := range r.Sectors {
		if sector.Name == "" {
			r.Sectors[i].Name = place(sectorEndings)
		}
	}
}
