package draft

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// aptitudes are one rider's, in tenths.
type aptitudes [pack.TerrainCount]int16

func rate(riders []pack.Rider) []aptitudes {
	rated := make([]aptitudes, len(riders))
	for i := range riders {
		for terrain, aptitude := range riders[i].Ratings.Aptitudes() {
			rated[i][terrain] = int16(aptitude)
		}
	}
	return rated
}

// speciality is the rider's best terrain.
func (a *aptitudes) speciality() (best pack.Terrain) {
	for terrain := range pack.TerrainCount {
		if a[terrain] > a[best] {
			best = terrain
		}
	}
	return best
}

// listing is a rider in the pool.
type listing struct {
	bids       bids
	speciality pack.Terrain
	taken      bool
	// cheaper and dearer link the available listings in a ring through the pool's sentinel.
	cheaper, dearer int32
}

// leafSize is how many listings one leaf of the pool's tree sums up.
const leafSize = 8

// pool is the riders by rising salary, under a binary tree of shortlists. Finding the best under a
// salary and taking a rider both cost a logarithm of its size.
type pool struct {
	salaries []pack.Cents
	listings []listing // one more than salaries: the last is the sentinel
	position []int32   // of each rider in listings
	// tree[1] is the root, tree[n] sums up tree[2n] and tree[2n+1], and the second half are the leaves.
	tree []shortlist
}

func newPool(riders []pack.Rider, rated []aptitudes) *pool {
	count := len(riders)
	bySalary := make([]pack.Cents, count)
	for i := range riders {
		bySalary[i] = riders[i].Salary<<riderBits | pack.Cents(i)
	}
	slices.Sort(bySalary)

	leaves := 1
	for leaves*leafSize <= count {
		leaves *= 2
	}
	p := &pool{salaries: bySalary, listings: make([]listing, count+1), position: make([]int32, count), tree: make([]shortlist, 2*leaves)}
	for at, key := range bySalary {
		rider := int32(key & riderMask)
		p.salaries[at], p.position[rider] = key>>riderBits, int32(at)
		p.listings[at] = listing{speciality: rated[rider].speciality(), cheaper: int32(at - 1), dearer: int32(at + 1)}
		for terrain, aptitude := range rated[rider] {
			p.listings[at].bids[terrain] = newBid(aptitude, rider)
		}
	}
	p.listings[0].cheaper = int32(count)
	p.listings[count] = listing{taken: true, cheaper: int32(count - 1)}
	for leaf := range leaves {
		p.scan(&p.tree[leaves+leaf], leaf*leafSize, (leaf+1)*leafSize)
	}
	for node := leaves - 1; node > 0; node-- {
		p.sumUp(node)
	}
	return p
}

func (p *pool) sumUp(node int) {
	left, right := &p.tree[2*node], &p.tree[2*node+1]
	p.tree[node].anyone.setBest(&left.anyone, &right.anyone)
	p.tree[node].specialist.setBest(&left.specialist, &right.specialist)
}

// scan adds the available listings of a range to a shortlist.
func (p *pool) scan(best *shortlist, from, to int) {
	for at := from; at < min(to, len(p.listings)); at++ {
		l := &p.listings[at]
		if l.taken {
			continue
		}
		best.anyone.setBest(&best.anyone, &l.bids)
		best.specialist[l.speciality] = max(best.specialist[l.speciality], l.bids[l.speciality])
	}
}

func (p *pool) has(rider int) bool          { return rider >= 0 && rider < len(p.position) }
func (p *pool) listing(rider int) *listing  { return &p.listings[p.position[rider]] }
func (p *pool) salary(rider int) pack.Cents { return p.salaries[p.position[rider]] }

// upTo counts the listings, taken or not, whose salary is at most limit.
func (p *pool) upTo(limit pack.Cents) int { return countUpTo(p.salaries, limit) }

// countUpTo counts the sorted amounts, of which there must be one, that are at most limit. It searches
// by arithmetic: the branches of slices.BinarySearch cannot be predicted, and cost a tenth of a draft.
func countUpTo(sorted []pack.Cents, limit pack.Cents) int {
	within := func(at int) int { return int((sorted[at] - limit - 1) >> 63) } // all ones, or zero
	base := 0
	for size := len(sorted); size > 1; size -= size / 2 {
		base += size / 2 & within(base+size/2)
	}
	return base - within(base)
}

// bestAmong gives the shortlist of the available riders in a range of listings.
func (p *pool) bestAmong(from, to int) (best shortlist) {
	first, last := (from+leafSize-1)/leafSize, to/leafSize
	if first > last {
		p.scan(&best, from, to)
		return best
	}
	p.scan(&best, from, first*leafSize)
	p.scan(&best, last*leafSize, to)
	for left, right := len(p.tree)/2+first, len(p.tree)/2+last; left < right; left, right = (left+1)/2, right/2 {
		if left%2 == 1 {
			best.merge(&p.tree[left])
		}
		if right%2 == 1 {
			best.merge(&p.tree[right-1])
		}
	}
	return best
}

// dearestBefore is the highest salary available among the first listings, of which one must be.
func (p *pool) dearestBefore(end int) pack.Cents {
	// A taken listing keeps a link to a cheaper one. Shortening the links walked keeps walks short.
	found := int32(end - 1)
	for p.listings[found].taken {
		found = p.listings[found].cheaper
	}
	for at := int32(end - 1); at != found; {
		at, p.listings[at].cheaper = p.listings[at].cheaper, found
	}
	return p.salaries[found]
}

func (p *pool) take(rider int) {
	l := p.listing(rider)
	l.taken = true
	p.listings[l.cheaper].dearer, p.listings[l.dearer].cheaper = l.dearer, l.cheaper

	leaf := int(p.position[rider]) / leafSize
	for node := len(p.tree)/2 + leaf; node > 0 && p.tree[node].names(l); node /= 2 {
		if node >= len(p.tree)/2 {
			p.tree[node] = shortlist{}
			p.scan(&p.tree[node], leaf*leafSize, (leaf+1)*leafSize)
		} else {
			p.sumUp(node)
		}
	}
}

// cheapest is the sum of the lowest salaries available, count of them.
func (p *pool) cheapest(count int) (sum pack.Cents) {
	sentinel := int32(len(p.salaries))
	for at := p.listings[sentinel].dearer; count > 0 && at != sentinel; at, count = p.listings[at].dearer, count-1 {
		sum += p.salaries[at]
	}
	return sum
}
