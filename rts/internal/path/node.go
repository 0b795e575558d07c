package path

// node is what a search knows of a cell, packed so that one comparison tells whether a way to it is better. From the top:
//   - the round of the search, which counts down, so that no search has to clear what the last ones left;
//   - the cost to beat;
//   - whether it is closed, and the direction that it was reached by, or else started;
//   - the steps that lead where the cell before it could go directly.
type node uint64

const (
	roundShift, costShift, cameShift = 48, 16, 8

	closed  node = 0x80 << cameShift
	started node = 0x40 << cameShift
	// notes is all below the cost.
	notes node = 1<<costShift - 1
	// oneRound is the difference between two rounds, and lastRound is beaten by all others.
	oneRound  node = 1 << roundShift
	lastRound      = ^(oneRound - 1)
)

func (n node) cost() int32 { return int32(n >> costShift) }

func (n node) came() int { return int(n>>cameShift) & 7 }

func (n node) passed() uint8 { return uint8(n) }

// plus is a step further. It is less than a node only if it is cheaper, whatever their notes.
func (n node) plus(cost int32) node { return n | notes + node(uint32(cost))<<costShift }

// by notes the step that a node was reached by, from a cell with those exits.
func (n node) by(direction int, exits uint8) node {
	return n&^notes | node(direction)<<cameShift | node(beside[direction][exits])
}
