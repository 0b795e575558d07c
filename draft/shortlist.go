package draft

import "github.com/rejeu/rejeu/draft/pack"

// A bid is a score above a rider's inverted index, so that the greater of two has the better score
// or, in a tie, the earlier id. Zero is nobody.
type bid uint32

const (
	riderBits = 18
	riderMask = 1<<riderBits - 1
	_         = uint(riderMask - pack.MaxRiders) // every index must fit
)

func newBid(score int16, rider int32) bid { return bid(score)<<riderBits | bid(riderMask-rider) }
func (b bid) score() int16                { return int16(b >> riderBits) }
func (b bid) rider() int                  { return int(riderMask - b&riderMask) }
func (b bid) plus(bonus int16) bid        { return b + bid(bonus)<<riderBits }

// bids has one bid for each terrain.
type bids [pack.TerrainCount]bid

// setBest is unrolled because a draft spends most of its time here.
func (b *bids) setBest(x, y *bids) {
	b[0], b[1], b[2] = max(x[0], y[0]), max(x[1], y[1]), max(x[2], y[2])
	b[3], b[4], b[5] = max(x[3], y[3]), max(x[4], y[4]), max(x[5], y[5])
}

// shortlist holds, for each terrain, the best of a set of riders and the best of its specialists.
type shortlist struct{ anyone, specialist bids }

func (s *shortlist) merge(other *shortlist) {
	s.anyone.setBest(&s.anyone, &other.anyone)
	s.specialist.setBest(&s.specialist, &other.specialist)
}

// names reports whether the rider is on the shortlist.
func (s *shortlist) names(l *listing) bool {
	a, b := &s.anyone, &l.bids
	return min(a[0]^b[0], a[1]^b[1], a[2]^b[2], a[3]^b[3], a[4]^b[4], a[5]^b[5], s.specialist[l.speciality]^b[l.speciality]) == 0
}
