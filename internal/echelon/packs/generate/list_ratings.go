package generate

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// Speciality is a kind of rider. The zero value is unknown.
type Speciality uint8

// The specialities, in the order of archetypes.
const (
	Sprinter Speciality = iota + 1
	Climber
	StageRacer
	Puncheur
	CobblesRider
	TimeTrialist
	BreakawayRider
	Helper
)

// kin are the attributes that say the most about one that is missing.
var kin = [pack.AttributeCount][]pack.Attribute{
	pack.AttrFlat:           {pack.AttrTimeTrial, pack.AttrCobbles, pack.AttrSprint},
	pack.AttrHills:          {pack.AttrMediumMountain, pack.AttrAcceleration},
	pack.AttrMediumMountain: {pack.AttrMountain, pack.AttrHills},
	pack.AttrMountain:       {pack.AttrMediumMountain, pack.AttrRecovery},
	pack.AttrCobbles:        {pack.AttrFlat},
	pack.AttrTimeTrial:      {pack.AttrPrologue, pack.AttrFlat},
	pack.AttrPrologue:       {pack.AttrTimeTrial},
	pack.AttrSprint:         {pack.AttrAcceleration},
	pack.AttrAcceleration:   {pack.AttrSprint, pack.AttrHills},
	pack.AttrStamina:        {pack.AttrResistance},
	pack.AttrResistance:     {pack.AttrStamina},
	pack.AttrRecovery:       {pack.AttrStamina, pack.AttrMountain},
	pack.AttrPositioning:    {pack.AttrFlat, pack.AttrSprint, pack.AttrCobbles},
}

// Marks and points become ratings between these, in tenths.
const lowestScored, highestScored = 500, 850

// scale turns what a list says of strength into ratings.
type scale struct {
	list *List
	// levels are a shipped pack's best aptitudes and worths are the list's, both rising.
	levels []pack.Tenths
	worths []int64
	// tops are the points that earn the highest rating.
	tops [pack.AttributeCount]int64
}

func (l *List) newScale() *scale {
	s := &scale{list: l, levels: levelsFor(len(l.Riders))}
	for i := range l.Riders {
		rider := &l.Riders[i]
		if rider.Worth != 0 {
			s.worths = append(s.worths, rider.Worth)
		}
		for attribute, score := range rider.Scores {
			s.tops[attribute] = max(s.tops[attribute], score)
		}
	}
	slices.Sort(s.worths)
	// A column in which nobody has scored much makes no champion.
	least := max(slices.Max(s.tops[:])/2, 1)
	for attribute := range s.tops {
		s.tops[attribute] = max(s.tops[attribute], least)
	}
	return s
}

// levelsFor gives the best aptitudes, rising, of the shipped pack that is nearer in size.
func levelsFor(riders int) []pack.Tenths {
	model := Default
	if riders > 1500 {
		model = World
	}
	return levelsOf(model().Riders)
}

func levelsOf(riders []pack.Rider) []pack.Tenths {
	levels := make([]pack.Tenths, len(riders))
	for i := range riders {
		levels[i] = bestAptitude(riders[i].Ratings)
	}
	slices.Sort(levels)
	return levels
}

func bestAptitude(ratings pack.Ratings) pack.Tenths {
	aptitudes := ratings.Aptitudes()
	return slices.Max(aptitudes[:])
}

// rate fills the ratings that are zero, and gives the kind of rider that they make.
func (s *scale) rate(stream *random.Stream, listed *Listed, ratings *pack.Ratings, origins *[pack.AttributeCount]Origin) archetype {
	from := cmp.Or(s.rateScores(listed, ratings, origins), FromRatings)
	known := *ratings
	kind := weighted(stream, archetypes, func(a archetype) int { return a.share })
	if listed.Speciality != 0 {
		kind = archetypes[listed.Speciality-1]
	} else if known != (pack.Ratings{}) {
		kind = nearestKind(kind, known)
	}
	if known == (pack.Ratings{}) {
		var level pack.Tenths
		level, from = s.level(stream, listed)
		*ratings = drawRatings(stream, kind, level)
	} else {
		extendRatings(stream, kind, ratings)
	}
	for attribute, rating := range known {
		if rating == 0 {
			origins[attribute] = from
		}
	}
	return kind
}

// rateScores turns marks into ratings in proportion, and points by their cube root, since a few riders win most of them.
func (s *scale) rateScores(listed *Listed, ratings *pack.Ratings, origins *[pack.AttributeCount]Origin) (from Origin) {
	if slices.Max(listed.Scores[:]) == 0 {
		return ""
	}
	const whole = 1000
	for attribute, score := range listed.Scores {
		var share int
		switch {
		case !s.list.Scored[attribute], s.list.OutOf > 0 && score == 0:
			continue
		case s.list.OutOf > 0:
			share, from = int(score*whole/(100*s.list.OutOf)), FromMarks
		default:
			millionths := score * whole * whole / s.tops[attribute]
			share, from = sort.Search(whole, func(root int) bool { return int64(root*root*root) >= millionths*whole }), FromPoints
		}
		ratings[attribute], origins[attribute] = ratingOf(lowestScored+(highestScored-lowestScored)*share/whole), from
	}
	return from
}

// level is the best aptitude of a rider who has no rating.
func (s *scale) level(stream *random.Stream, listed *Listed) (pack.Tenths, Origin) {
	// The noise keeps a public price from telling the exact level.
	noise, among := pack.Tenths(bell(stream, 12)), s.levels
	if len(s.worths) > 0 || slices.Contains(s.list.Scored[:], true) {
		// Those whom a ranking leaves out are seldom its stars.
		among = among[:len(among)/3]
	}
	drawn := pick(stream, among)
	switch {
	case listed.Overall != 0:
		return listed.Overall, FromOverall
	case listed.Worth != 0:
		return s.levelOfWorth(listed.Worth) + noise, s.list.WorthFrom
	case listed.Speciality != 0:
		return drawn, FromSpeciality
	default:
		return drawn, FromSeed
	}
}

// levelOfWorth stands as high among the shipped levels as the worth does in the list.
func (s *scale) levelOfWorth(worth int64) pack.Tenths {
	below, _ := slices.BinarySearch(s.worths, worth)
	upTo, _ := slices.BinarySearch(s.worths, worth+1)
	return s.levels[int64(below+upTo)*int64(len(s.levels))/int64(2*len(s.worths))]
}

// drawRatings gives a rider of that kind whose best aptitude is within a point of the level.
func drawRatings(stream *random.Stream, kind archetype, level pack.Tenths) (ratings pack.Ratings) {
	const middle = 600
	var tenths [pack.AttributeCount]int
	for attribute, offset := range kind.offsets {
		tenths[attribute] = middle + offset*10 + bell(stream, 35)
		ratings[attribute] = ratingOf(tenths[attribute])
	}
	shift := int(level - bestAptitude(ratings))
	for attribute := range ratings {
		ratings[attribute] = ratingOf(tenths[attribute] + shift)
	}
	return ratings
}

// extendRatings sets each missing rating from its kin, or else from the rider's level. None passes the best that is known.
func extendRatings(stream *random.Stream, kind archetype, ratings *pack.Ratings) {
	known := *ratings
	level, _ := kind.fit(known)
	for attribute, offset := range kind.offsets {
		sum, count := level+offset*10, 1
		for _, other := range kin[attribute] {
			if known[other] != 0 {
				sum, count = sum+2*10*int(known[other]), count+2
			}
		}
		if noise := bell(stream, 20); known[attribute] == 0 {
			ratings[attribute] = min(ratingOf(sum/count+noise), slices.Max(known[:]))
		}
	}
}

// nearestKind keeps the drawn kind unless another explains the known ratings better.
func nearestKind(drawn archetype, known pack.Ratings) archetype {
	best, least := drawn, math.MaxInt
	for _, kind := range slices.Concat([]archetype{drawn}, archetypes) {
		if _, distance := kind.fit(known); distance < least {
			best, least = kind, distance
		}
	}
	return best
}

// fit gives the level, in tenths, at which the kind is nearest to the known ratings, and how far from them it stays.
func (a archetype) fit(known pack.Ratings) (level, distance int) {
	sum, squares, count := 0, 0, 0
	for attribute, rating := range known {
		if rating != 0 {
			gap := int(rating) - a.offsets[attribute]
			sum, squares, count = sum+gap, squares+gap*gap, count+1
		}
	}
	return 10 * sum / count, count*squares - sum*sum
}

func ratingOf(tenths int) uint8 { return uint8(min(max((tenths+5)/10, 1), 100)) }
