package draft

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
)

// Fictional brands are a stem and an ending. Both lists are part of the rules.
var (
	brandStems = []string{
		"Albor", "Ambr", "Arven", "Belv", "Borel", "Brenn", "Calv", "Cendr", "Corv", "Dalm", "Delv", "Dorv",
		"Elv", "Estr", "Falk", "Fenn", "Galv", "Grev", "Halv", "Helm", "Isb", "Jorv", "Kalm", "Kestr",
		"Lorv", "Lund", "Marv", "Meld", "Nerv", "Norl", "Olv", "Orl", "Palv", "Pern", "Quev", "Ravn",
		"Rold", "Selv", "Sorb", "Talv", "Tern", "Ulm", "Valm", "Vesp", "Wend", "Yrv", "Zand", "Zelk",
	}
	brandEndings = []string{
		"adis", "ago", "alis", "amo", "anta", "aro", "avia", "eco", "ego", "elis", "enza", "eon", "essa",
		"etto", "ica", "idor", "ino", "ion", "ira", "ix", "odis", "olia", "ona", "ora", "otek", "uno",
	}
)

// Brands gives the free brands from which title sponsors are taken: ⌈(teams + 1) ÷ 2⌉ + 4 for one
// founder, and three more for each other one. More founders only lengthen the list.
func Brands(p *pack.Pack, careerSeed game.Seed, founders int) []string {
	wanted := (len(p.Teams)+2)/2 + 4 + 3*max(founders-1, 0)
	used := make(map[string]bool, 2*len(p.Teams))
	for _, team := range p.Teams {
		for word := range strings.FieldsFuncSeq(team.Name, func(r rune) bool { return !unicode.IsLetter(r) }) {
			used[word] = true
		}
	}
	draw := make([]int16, len(brandStems)*len(brandEndings))
	for i := range draw {
		draw[i] = int16(i)
	}
	random.Shuffle(random.New(careerSeed, "squadDraft/v1/brands"), draw)

	brands := make([]string, 0, wanted)
	for i := 0; len(brands) < wanted; i++ {
		drawn := int(draw[i%len(draw)])
		brand := brandStems[drawn/len(brandEndings)] + brandEndings[drawn%len(brandEndings)]
		if lap := i / len(draw); lap > 0 {
			brand += " " + strconv.Itoa(lap+1)
		}
		if !used[brand] {
			brands = append(brands, brand)
		}
	}
	return brands
}
