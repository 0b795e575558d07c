package bitcodec

// Integer is any integer whose values fit in 32 bits.
type Integer interface {
	~uint8 | ~uint16 | ~int32 | ~int
}

// Uint visits an integer that is seldom negative, if ever.
func Uint[T Integer](c *Codec, value *T, order uint) {
	*value = T(int32(c.number(uint32(*value), order)))
}

// Below visits an integer from 0 up to a limit, which is left out.
func Below[T Integer](c *Codec, value *T, limit int, order uint) {
	number := c.number(uint32(*value), order)
	if !c.Require(int64(number) < int64(limit)) {
		number = 0
	}
	*value = T(number)
}

// Int visits an integer of either sign, by its rank in 0, -1, 1, -2, 2 and so on.
func Int[T Integer](c *Codec, value *T, order uint) { Delta(c, value, 0, order) }

// Delta visits an integer as the Int to add to one that both ends know.
func Delta[T Integer](c *Codec, value *T, base T, order uint) {
	*value = T(int32(base) + ofRank(c.number(rankOf(int32(*value)-int32(base)), order)))
}

func rankOf(value int32) uint32 { return uint32(value<<1 ^ value>>31) }

func ofRank(rank uint32) int32 { return int32(rank>>1) ^ -int32(rank&1) }

// Pair is Int of order 0 twice, but quicker. It gives the two integers, as written or as read.
func (c *Codec) Pair(x, y int32) (int32, int32) {
	first, firstWidth := code(rankOf(x), 0)
	second, secondWidth := code(rankOf(y), 0)
	if c.reading || firstWidth+secondWidth > widest {
		return ofRank(c.number(rankOf(x), 0)), ofRank(c.number(rankOf(y), 0))
	}
	c.put(first|second<<(firstWidth&63), firstWidth+secondWidth)
	return x, y
}

// Flag visits a boolean, as one bit.
func (c *Codec) Flag(flag *bool) {
	switch {
	case c.reading:
		*flag = c.take(1) != 0
	case *flag:
		c.put(1, 1)
	default:
		c.put(0, 1)
	}
}

// Present visits whether a pointer is set, and makes its value when reading.
func Present[T any](c *Codec, pointer **T) bool {
	present := *pointer != nil
	c.Flag(&present)
	if present && c.reading {
		*pointer = new(T)
	}
	return present
}

// Rows visits the number of rows in a list, and makes the list when reading. Every row must take
// at least one bit, so that a short input cannot ask for much memory.
func Rows[S ~[]T, T any](c *Codec, items *S, width int) {
	rows := len(*items) / width
	Below(c, &rows, 8*len(c.data)+int(c.held)+1, 0)
	if c.reading && rows > 0 {
		*items = make(S, rows*width)
	}
}

// List is Rows for single items, and gives the list for the caller to visit them.
func List[S ~[]T, T any](c *Codec, items *S) S {
	Rows(c, items, 1)
	return *items
}

// Text visits a length, then eight bits for each byte.
func Text[T ~string](c *Codec, text *T) {
	if !c.reading {
		c.number(uint32(len(*text)), 0)
		for i := range len(*text) {
			c.put(uint64((*text)[i]), 8)
		}
		return
	}
	var letters []byte
	for i := range List(c, &letters) {
		letters[i] = byte(c.take(8))
	}
	*text = T(letters)
}
