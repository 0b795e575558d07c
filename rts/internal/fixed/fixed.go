// Package fixed is Q16.16 arithmetic, rounded towards zero, which every processor computes alike.
package fixed

import "math/bits"

// Num is a number with 16 binary places.
type Num int32

// Common values.
const (
	One  Num = 1 << 16
	Half Num = One / 2
)

// FromInt converts a whole number.
func FromInt(whole int) Num { return Num(whole) << 16 }

// Ratio is numerator / denominator.
func Ratio(numerator, denominator int64) Num { return Num(numerator << 16 / denominator) }

// Floor rounds down.
func (n Num) Floor() int { return int(n >> 16) }

// Ceil rounds up.
func (n Num) Ceil() int { return int((int64(n) + int64(One) - 1) >> 16) }

// Squared is n² with 32 binary places, to compare with Vec.Squared.
func (n Num) Squared() int64 { return int64(n) * int64(n) }

// Vec is a position or a displacement, in cells.
type Vec struct{ X, Y Num }

// Add adds.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub subtracts.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Squared is the squared length, with 32 binary places.
func (v Vec) Squared() int64 { return v.X.Squared() + v.Y.Squared() }

// Dot is the dot product, with 32 binary places.
func (v Vec) Dot(w Vec) int64 { return int64(v.X)*int64(w.X) + int64(v.Y)*int64(w.Y) }

// Length is rounded down.
func (v Vec) Length() Num { return Num(Sqrt(uint64(v.Squared()))) }

// Scale multiplies by numerator / denominator.
func (v Vec) Scale(numerator, denominator Num) Vec {
	n, d := int64(numerator), int64(denominator)
	return Vec{Num(int64(v.X) * n / d), Num(int64(v.Y) * n / d)}
}

// seeds holds, for each value of a number's leading byte, an upper bound of its root times 16.
var seeds = func() (table [256]uint16) {
	root := 0
	for i := range table {
		for root*root < (i+1)*256 {
			root++
		}
		table[i] = uint16(root)
	}
	return table
}()

// Sqrt is the integer square root, rounded down, of a number under 2⁶².
func Sqrt(n uint64) uint64 {
	if n == 0 {
		return 0
	}
	shift := max(bits.Len64(n)-7, 0) &^ 1
	// Newton's steps never fall under the root. Seven good bits seldom need more than two, which
	// are quicker taken than asked about.
	root := (uint64(seeds[n>>shift])<<(shift/2) + 15) >> 4
	root = (root + n/root) / 2
	root = (root + n/root) / 2
	for root*root > n {
		root = (root + n/root) / 2
	}
	return root
}
