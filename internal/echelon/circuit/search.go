package circuit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/rejeu/rejeu/draft/pack"
)

// MaxPage is the most riders that a search gives at once.
const MaxPage, usualPage = 200, 50

// Query filters and orders riders. Its zero value gives the first page of them all, from the best.
type Query struct {
	// Text is part of a name, whatever its case and accents.
	Text               string
	Available, Scouted bool
	MaxAge             int
	// MaxAsking leaves out those who are not available.
	MaxAsking pack.Cents
	// Terrain names the best terrain.
	Terrain string
	// Sort is level, potential, asking, points or a terrain's name, from the highest; or age or name, from the lowest.
	Sort          string
	Reverse       bool
	Offset, Limit int
}

func (q *Query) keeps(card *Card) bool {
	return (!q.Available || card.Available) && (!q.Scouted || card.Scouted) && (q.MaxAge <= 0 || card.Age <= q.MaxAge) &&
		(q.MaxAsking <= 0 || card.Available && card.Asking <= q.MaxAsking) && (q.Terrain == "" || q.Terrain == card.Best.String())
}

// order compares cards alone, so it can tell no more than they show.
func (q *Query) order(cards []*Card) func(a, b *Card) int {
	switch q.Sort {
	case "name":
		names := make(map[RiderID]string, len(cards))
		for _, card := range cards {
			names[card.ID] = folded(card.Name)
		}
		return func(a, b *Card) int { return strings.Compare(names[a.ID], names[b.ID]) }
	case "age":
		return func(a, b *Card) int { return cmp.Compare(a.Age, b.Age) }
	case "potential":
		return func(a, b *Card) int { return cmp.Compare(b.Potential.Middle(), a.Potential.Middle()) }
	case "asking":
		return func(a, b *Card) int { return cmp.Compare(b.Asking, a.Asking) }
	case "points":
		return func(a, b *Card) int { return cmp.Compare(b.Points, a.Points) }
	}
	var terrain pack.Terrain
	if terrain.UnmarshalText([]byte(q.Sort)) == nil {
		return func(a, b *Card) int { return cmp.Compare(b.Aptitudes[terrain].Middle(), a.Aptitudes[terrain].Middle()) }
	}
	return func(a, b *Card) int { return cmp.Compare(b.Aptitudes[b.Best].Middle(), a.Aptitudes[a.Best].Middle()) }
}

// Search gives a page of the riders whom a query keeps, and their number.
func (c *Circuit) Search(viewer Team, q Query) (page []Card, total int) {
	var kept []*Card
	text := folded(strings.TrimSpace(q.Text))
	for rider := range c.riderCount() {
		if q.Available && !c.available(rider) || text != "" && !strings.Contains(folded(c.riders[rider].Name), text) {
			continue
		}
		if card := c.card(viewer, rider); q.keeps(&card) {
			kept = append(kept, &card)
		}
	}
	order := q.order(kept)
	slices.SortFunc(kept, func(a, b *Card) int { return cmp.Or(order(a, b), cmp.Compare(a.ID, b.ID)) })
	if q.Reverse {
		slices.Reverse(kept)
	}
	rest := kept[clamp(q.Offset, 0, len(kept)):]
	page = make([]Card, min(len(rest), clamp(cmp.Or(q.Limit, usualPage), 0, MaxPage)))
	for i := range page {
		page[i] = *rest[i]
	}
	return page, len(kept)
}

// spelt replaces the letters that Unicode does not take apart.
var spelt = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ı", "i", "æ", "ae", "œ", "oe", "ß", "ss", "þ", "th")

// folded is a text in lower case, without accents.
func folded(text string) string {
	return spelt.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text)))
}
