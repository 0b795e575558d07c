package codec

import "encoding/binary"

// Data visits a run of bytes. What it reads points into the input, and is nil if empty.
func Data(c *Codec, value *[]byte) {
	length := len(*value)
	Between(c, &length, 0, len(c.data))
	if !c.reading {
		c.data = append(c.data, *value...)
		return
	}
	*value = nil
	if length > len(c.data) {
		c.Fail(errShort)
	} else if length > 0 {
		*value, c.data = c.data[:length:length], c.data[length:]
	}
}

// Text visits a string.
func Text(c *Codec, value *string) {
	data := []byte(*value)
	Data(c, &data)
	if c.reading {
		*value = string(data)
	}
}

// Hash visits 64 bits that are never near zero, as eight bytes.
func Hash[T ~uint64](c *Codec, value *T) {
	const size = 8
	switch {
	case !c.reading:
		c.data = binary.BigEndian.AppendUint64(c.data, uint64(*value))
	case len(c.data) < size:
		c.Fail(errShort)
	default:
		*value, c.data = T(binary.BigEndian.Uint64(c.data)), c.data[size:]
	}
}
