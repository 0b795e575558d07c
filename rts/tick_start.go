package rts

// startTick notes where those who are awake start from. It also reads what the tick will need of them, and of the
// ground under them. A server finds each match out of the processor's caches, and as these loops have no branch to
// mispredict, the processor fetches many lines at once, where the rules would wait for each in turn.
func (m *Match) startTick() {
	sum := 0
	for e := range m.each(m.awake) {
		e.was, e.wasRise, m.markers[e.slot].pos = e.pos, e.walk.rise, e.pos
		// With those, this makes one field in every 64 bytes.
		sum += len(e.tasks) + int(e.side) + len(e.walk.legs)
	}
	for slot := range m.awake.all() {
		k := &m.markers[slot]
		here := m.board.Under(k.pos)
		sum += m.board.Preload(here) + m.teams[k.team].board.Preload(here)
	}
	// Keeping the sum keeps the compiler from dropping the reads.
	m.preloaded = sum
}
