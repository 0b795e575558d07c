package stage

// luck gives draws that depend only on the seed, the tick, their purpose and their subject. It has
// no state, so one team's orders do not change which rider punctures.
type luck uint64

// purpose tells apart the draws about one subject at one tick.
type purpose uint8

const (
	forLegs purpose = iota
	forIllness
	forSeverity
	forPatience
	forJump
	forAttack
	forResponse
	forPlace
	forKick
	forCrash
	forPuncture
	forVictim
	forEscape
	forDelay
	forPileUp
)

// below draws from 0 to n-1, with the finaliser of SplitMix64.
func (l luck) below(n, tick int, why purpose, subject Rider) int {
	x := uint64(l) + (uint64(tick)<<40|uint64(why)<<32|uint64(subject))*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return int((x ^ x>>31) >> 32 * uint64(n) >> 32)
}

// bell draws from -spread to spread, most often near zero.
func (l luck) bell(spread, tick int, why purpose, subject Rider) int {
	both := l.below((spread+1)*(spread+1), tick, why, subject)
	return both/(spread+1) - both%(spread+1)
}

// chance is true that many times in a thousand.
func (m *Match) chance(perMille int, why purpose, r *rider) bool {
	return m.luck.below(1000, m.tick, why, r.id) < perMille
}
