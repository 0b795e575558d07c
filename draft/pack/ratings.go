package pack

import "github.com/rejeu/rejeu/internal/base/enum"

// Attribute is one of the 15 things that a rider is rated on.
type Attribute uint8

// The attributes, in the order of a file's columns. Range over AttributeCount to visit them.
const (
	AttrFlat Attribute = iota
	AttrHills
	AttrMediumMountain
	AttrMountain
	AttrCobbles
	AttrTimeTrial
	AttrPrologue
	AttrSprint
	AttrAcceleration
	AttrStamina
	AttrResistance
	AttrRecovery
	AttrDescending
	AttrBreakaway
	AttrPositioning
	AttributeCount
)

var attributeNames = enum.Names[Attribute]{What: "attribute", Texts: []string{
	"flat", "hills", "medium_mountain", "mountain", "cobbles", "time_trial", "prologue", "sprint",
	"acceleration", "stamina", "resistance", "recovery", "descending", "breakaway", "positioning",
}}

func (a Attribute) String() string { return attributeNames.Text(a) }

// Ratings are a rider's attributes, each from 1 to 100, indexed by Attribute.
type Ratings [AttributeCount]uint8

// Tenths is a rating in tenths of a point: 725 reads 72.5.
type Tenths int32

// aptitudeWeights are percentages; each row sums to 100. They are part of the rules: changing one
// changes every recorded draft.
var aptitudeWeights = [TerrainCount][AttributeCount]uint8{
	Flat:           {AttrSprint: 45, AttrFlat: 25, AttrAcceleration: 15, AttrPositioning: 10, AttrStamina: 5},
	Hilly:          {AttrHills: 50, AttrAcceleration: 20, AttrResistance: 10, AttrStamina: 10, AttrSprint: 5, AttrPositioning: 5},
	MediumMountain: {AttrMediumMountain: 50, AttrHills: 15, AttrMountain: 10, AttrStamina: 10, AttrDescending: 10, AttrBreakaway: 5},
	Mountain:       {AttrMountain: 60, AttrMediumMountain: 10, AttrStamina: 10, AttrResistance: 10, AttrRecovery: 5, AttrDescending: 5},
	Cobbles:        {AttrCobbles: 55, AttrFlat: 15, AttrStamina: 10, AttrResistance: 10, AttrPositioning: 10},
	TimeTrial:      {AttrTimeTrial: 65, AttrPrologue: 15, AttrFlat: 10, AttrResistance: 10},
}

// Aptitude is the terrain's weighted mean of the attributes, rounded to the nearest tenth.
func (r Ratings) Aptitude(terrain Terrain) Tenths {
	var hundredths int32
	for attribute, weight := range &aptitudeWeights[terrain] {
		hundredths += int32(weight) * int32(r[attribute])
	}
	return Tenths((hundredths + 5) / 10)
}

// Aptitudes gives the aptitude for every terrain, indexed by Terrain.
func (r Ratings) Aptitudes() (aptitudes [TerrainCount]Tenths) {
	var sums [2]uint64
	for attribute := range r {
		sums[0] += packedWeights[attribute][0] * uint64(r[attribute])
		sums[1] += packedWeights[attribute][1] * uint64(r[attribute])
	}
	for terrain := range aptitudes {
		aptitudes[terrain] = Tenths((uint16(sums[terrain/4]>>(terrain%4*16)) + 5) / 10)
	}
	return aptitudes
}

// packedWeights holds an attribute's weights in 16-bit lanes, four terrains a word, so that one
// multiplication serves four sums. A draft starts by rating every rider on every terrain.
var packedWeights = func() (packed [AttributeCount][2]uint64) {
	for terrain, weights := range aptitudeWeights {
		for attribute, weight := range weights {
			packed[attribute][terrain/4] |= uint64(weight) << (terrain % 4 * 16)
		}
	}
	return packed
}()

// BestTerrain is the terrain of the highest aptitude, the first of them in a tie.
func (r Ratings) BestTerrain() Terrain {
	aptitudes, best := r.Aptitudes(), Flat
	for terrain := range TerrainCount {
		if aptitudes[terrain] > aptitudes[best] {
			best = terrain
		}
	}
	return best
}
