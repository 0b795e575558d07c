package terrain

// A rampart is never a deposit, so its Amount holds its builder above its wear.
const wearBits = 12

// MaxWear is the most damage that a rampart's top level can have taken.
const MaxWear = 1<<wearBits - 1

// Raised is the height of a rampart, in levels, and 0 on any other ground.
func (g Ground) Raised() int { return max(int(g.Altitude)-int(g.Original), 0) }

// Dug is the depth of a dug cell, in levels, and 0 on any other ground.
func (g Ground) Dug() int { return max(int(g.Original)-int(g.Altitude), 0) }

// Builder is the side that raised a rampart's first level.
func (g Ground) Builder() int { return int(g.Amount >> wearBits) }

// Wear is the HP that a rampart's top level has lost.
func (g Ground) Wear() int { return int(g.Amount & MaxWear) }

// Worn gives the rampart with that wear.
func (g Ground) Worn(wear int) Ground {
	g.Amount = g.Amount&^MaxWear | uint16(wear)
	return g
}

// Higher gives the cell one level up, and dry. A rampart keeps its builder and its wear.
func (g Ground) Higher(side int) Ground {
	if g.Altitude == g.Original {
		g.Amount = uint16(side) << wearBits
	}
	g.Altitude++
	return g.Dried()
}

// Lower gives the cell one level down.
func (g Ground) Lower() Ground {
	g.Altitude--
	if g.Raised() == 0 {
		g.Amount = 0
	}
	return g.Worn(0)
}

// Dried gives the cell without its fluid.
func (g Ground) Dried() Ground {
	g.Fluid, g.Marks = Dry, g.Marks&^Spilt
	return g
}
