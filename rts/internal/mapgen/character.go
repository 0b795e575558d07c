package mapgen

// character is what makes a tile of the world recognisable from one match to the next.
type character struct {
	landform
	climate
}

// landform follows the world's rows, from the ranges of the north to the mesas of the south.
type landform struct {
	// plateauSpan and rangeSpan are wavelengths, in cells.
	plateauSpan, rangeSpan int
	// ramps shifts the share of a plateau's rim that is a slope and not a cliff.
	ramps int32
	// chains is how much mountains string out into ranges, against standing as lone massifs.
	chains int32
	// hills is the height of the rolling ground, in levels.
	hills int32
}

// climate follows the world's columns, from the dry west to the wet east.
type climate struct {
	// woods shifts the share of forest in the wilds; woodSpan is the wavelength of its stands.
	woods    int32
	woodSpan int
	// riverWidth and lakeRadius are in cells, on a map of full size.
	riverWidth, lakeRadius int
	// bends is the number of half-waves in the river's course.
	bends int
}

var landforms = [5]landform{
	{plateauSpan: 120, rangeSpan: 84, ramps: 120, chains: unit, hills: 3},
	{plateauSpan: 76, rangeSpan: 64, ramps: 0, chains: unit * 3 / 4, hills: 3},
	{plateauSpan: 110, rangeSpan: 44, ramps: 200, chains: unit / 4, hills: 5},
	{plateauSpan: 60, rangeSpan: 56, ramps: -40, chains: unit / 2, hills: 2},
	{plateauSpan: 48, rangeSpan: 30, ramps: 0, chains: 0, hills: 2},
}

var climates = [5]climate{
	{woods: -90, woodSpan: 14, riverWidth: 3, lakeRadius: 7, bends: 2},
	{woods: -40, woodSpan: 30, riverWidth: 4, lakeRadius: 9, bends: 5},
	{woods: 0, woodSpan: 22, riverWidth: 4, lakeRadius: 12, bends: 3},
	{woods: 30, woodSpan: 17, riverWidth: 5, lakeRadius: 15, bends: 4},
	{woods: 70, woodSpan: 36, riverWidth: 6, lakeRadius: 19, bends: 3},
}

func characterOf(tile int) character {
	return character{landforms[tile/len(climates)], climates[tile%len(climates)]}
}
