package rts

// preload reads what the tick will need of the entities that are awake, and of the ground under them. A server finds
// each match out of the processor's caches. These loops have no branch to mispredict, so the processor fetches many
// lines at once, where the rules would wait for each in turn.
func (m *Match) preload() {
	sum := 0
	for e := range m.each(m.awake) {
		// One field in every 64 bytes.
		sum += int(e.team) + len(e.tasks) + int(e.side) + int(e.walk.state) + len(e.walk.legs)
	}
	for e := range m.each(m.awake) {
		here := m.board.Under(e.pos)
		sum += m.board.Altitude(here) + m.boardOf(e).Preload(here)
	}
	// Keeping the sum keeps the compiler from dropping the reads.
	m.preloaded = sum
}
