package generate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
)

// List is somebody's list of riders, which may say little more than their names.
type List struct {
	Riders []Listed
	// Scored says which attributes have a column of Scores. These are marks out of OutOf, or points if that is zero.
	Scored [pack.AttributeCount]bool
	OutOf  int64
	// WorthFrom is what the riders' Worth was read from.
	WorthFrom Origin
}

// Listed is what a list says of one rider. A zero is unknown.
type Listed struct {
	pack.Rider
	// CountryKey stands for a country that the list does not name.
	CountryKey     string
	BirthYear, Age int
	Speciality     Speciality
	// Scores are in hundredths.
	Scores  [pack.AttributeCount]int64
	Overall pack.Tenths
	// Worth only orders the riders: the greater, the better.
	Worth int64
}

// Origin is what an invented value was made from. It is empty for a value that the list gives.
type Origin string

// The origins. FromSeed is for a value that nothing in the list bears on, and FromChoice for one that a person gave since.
const (
	FromSeed       Origin = "seed"
	FromName       Origin = "name"
	FromKey        Origin = "key"
	FromAge        Origin = "age"
	FromBuild      Origin = "build"
	FromRatings    Origin = "ratings"
	FromMarks      Origin = "marks"
	FromPoints     Origin = "points"
	FromPrice      Origin = "price"
	FromRank       Origin = "rank"
	FromSalary     Origin = "salary"
	FromOverall    Origin = "overall"
	FromSpeciality Origin = "speciality"
	FromChoice     Origin = "choice"
)

// Origins says where each of a rider's values comes from.
type Origins struct {
	ID, Country, Born, Height, Weight, Salary Origin
	Ratings                                   [pack.AttributeCount]Origin
}

// Season is the shipped packs', unless the list is of riders who would be long retired by then.
func (l *List) Season() int {
	const enough, prime, retired = 8, 27, 42
	var years []int
	for _, rider := range l.Riders {
		if year := rider.yearOfBirth(); year != 0 {
			years = append(years, year)
		}
	}
	if len(years) < enough || season-median(years) < retired {
		return season
	}
	return max(median(years)+prime, 1900)
}

func (r *Listed) yearOfBirth() int {
	if r.Born == 0 {
		return r.BirthYear
	}
	year, _, _ := r.Born.Civil()
	return year
}

// Complete gives the list's riders, in order, with every value. Salaries are on the scale of the
// base, if there is one, or else on that of the list's own.
func (l *List) Complete(seed uint64, year int, base *pack.Pack) ([]pack.Rider, []Origins) {
	riders, origins := make([]pack.Rider, len(l.Riders)), make([]Origins, len(l.Riders))
	l.identify(riders, origins)
	scale, countries, values := l.newScale(), l.newCountries(), make([]int64, len(riders))
	for i := range riders {
		listed, rider, from := &l.Riders[i], &riders[i], &origins[i]
		// Each rider has his own chance, so that adding or moving a row draws no other rider again.
		stream := listStream(seed, "rider/"+rider.ID)
		kind := scale.rate(stream, listed, &rider.Ratings, &from.Ratings)
		from.Born = drawBirth(stream, listed, rider, year)
		from.Height, from.Weight = drawBuild(stream, kind, rider)
		values[i], from.Salary = scale.value(stream, listed, rider.Ratings)
		if rider.Country == "" {
			rider.Country, from.Country = countries.draw(stream, listed.CountryKey)
		}
	}
	var pay payScale
	if base != nil {
		pay = payScaleOf(base.Riders)
	} else {
		pay = payScaleOf(riders)
	}
	for i := range riders {
		if riders[i].Salary == 0 {
			riders[i].Salary = pay.salary(values[i])
		}
	}
	return riders, origins
}

func listStream(seed uint64, name string) *random.Stream {
	return random.New(game.NumberedSeed(seed), "list/v1/"+name)
}

// identify takes names for the missing ids, since a row's number could tell a rider's rank. Namesakes are numbered.
func (l *List) identify(riders []pack.Rider, origins []Origins) {
	const longestStem = 56
	taken, namesakes := map[string]bool{}, map[string]int{}
	for i := range riders {
		riders[i] = l.Riders[i].Rider
		taken[riders[i].ID] = true
	}
	for i := range riders {
		if riders[i].ID != "" {
			continue
		}
		letters := []rune(riders[i].Name)
		stem := strings.TrimSpace(string(letters[:min(len(letters), longestStem)]))
		id := stem
		for taken[id] {
			namesakes[stem]++
			id = stem + " " + strconv.Itoa(namesakes[stem]+1)
		}
		riders[i].ID, origins[i].ID, taken[id] = id, FromName, true
	}
}

func drawBirth(stream *random.Stream, listed *Listed, rider *pack.Rider, year int) Origin {
	day := stream.Below(364)
	age := min(max(25+int(bestAptitude(rider.Ratings)-680)/35+bell(stream, 9), 19+stream.Below(2)), 37)
	switch {
	case rider.Born != 0:
		return ""
	case listed.BirthYear != 0:
		rider.Born = pack.NewDate(listed.BirthYear, 1, 2+day)
		return FromAge
	case listed.Age != 0:
		rider.Born = pack.NewDate(year-listed.Age-1, 1, 2+day)
		return FromAge
	default:
		rider.Born = pack.NewDate(year-age-1, 1, 2+day)
		return FromSeed
	}
}

// drawBuild keeps a missing height or weight in proportion to the other.
func drawBuild(stream *random.Stream, kind archetype, rider *pack.Rider) (height, weight Origin) {
	leanness, drawn := kind.leanness+bell(stream, 10), kind.heightCm+bell(stream, 11)
	weightAt := func(cm int) int { return leanness * cm * cm / 100_000 }
	switch {
	case rider.HeightCm == 0 && rider.WeightKg == 0:
		rider.HeightCm, rider.WeightKg = drawn, weightAt(drawn)
		return FromSeed, FromSeed
	case rider.HeightCm == 0:
		rider.HeightCm = 150
		for rider.HeightCm < 200 && weightAt(rider.HeightCm) < rider.WeightKg {
			rider.HeightCm++
		}
		return FromBuild, ""
	case rider.WeightKg == 0:
		rider.WeightKg = max(weightAt(rider.HeightCm), 30)
		return "", FromBuild
	default:
		return "", ""
	}
}

// countries are what a list's missing countries are drawn from.
type countries struct {
	known []string
	byKey map[string]string
}

// newCountries gives the commonest keys to the nations that have the most riders.
func (l *List) newCountries() countries {
	c := countries{byKey: map[string]string{}}
	var keys []string
	for _, rider := range l.Riders {
		if rider.Country != "" {
			c.known = append(c.known, rider.Country)
		} else if rider.CountryKey != "" {
			keys = append(keys, rider.CountryKey)
		}
	}
	slices.Sort(c.known)
	for rank, key := range commonestFirst(keys) {
		c.byKey[key] = nations[rank%len(nations)].code
	}
	return c
}

func (c countries) draw(stream *random.Stream, key string) (string, Origin) {
	switch {
	case key != "":
		return c.byKey[key], FromKey
	case len(c.known) > 0:
		return pick(stream, c.known), FromSeed
	default:
		return drawNation(stream).code, FromSeed
	}
}

// commonestFirst gives each word once.
func commonestFirst(words []string) (distinct []string) {
	counts := map[string]int{}
	for _, word := range words {
		if counts[word] == 0 {
			distinct = append(distinct, word)
		}
		counts[word]++
	}
	slices.SortFunc(distinct, func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return distinct
}

// median sorts the values, of which there must be one.
func median[T cmp.Ordered](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
