package matchmaking

import "slices"

// keyed is an index with a sort key above it.
type keyed uint64

func withKey(key uint32, index int) keyed { return keyed(key)<<32 | keyed(index) }
func (k keyed) index() int                { return int(uint32(k)) }

// sortKeyed orders items, given by rising index, by key and then by index. A radix sort keeps a
// pass linear in the length of the queue.
func sortKeyed(items []keyed) []keyed {
	const digits = 256
	if len(items) < digits {
		slices.Sort(items)
		return items
	}
	spare, highest := make([]keyed, len(items)), slices.Max(items)
	for shift := 32; highest>>shift != 0; shift += 8 {
		var next [digits]int
		for _, item := range items {
			next[byte(item>>shift)]++
		}
		start := 0
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, item := range items {
			spare[next[byte(item>>shift)]] = item
			next[byte(item>>shift)]++
		}
		items, spare = spare, items
	}
	return items
}
