package pack

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Cents is an amount of money in euro cents.
type Cents int64

// Euro is one euro.
const Euro Cents = 100

// String gives euros as files write them: whole, or with two decimals.
func (c Cents) String() string {
	sign, size := "", uint64(c)
	if c < 0 {
		sign, size = "-", -size
	}
	if size%100 == 0 {
		return fmt.Sprintf("%s%d", sign, size/100)
	}
	return fmt.Sprintf("%s%d.%02d", sign, size/100, size%100)
}

// Metres is a distance along a road.
type Metres int

// String gives kilometres, as files write them.
func (m Metres) String() string { return decimal(int(m), 1000) }

// Gradient is a slope in tenths of a per cent.
type Gradient int

// String gives per cent, as files write them.
func (g Gradient) String() string { return decimal(int(g), 10) }

// decimal divides by a power of ten, and writes no trailing zero.
func decimal(value, unit int) string {
	sign, size := "", uint64(value)
	if value < 0 {
		sign, size = "-", -size
	}
	fraction := strconv.FormatUint(uint64(unit)+size%uint64(unit), 10)[1:]
	return strings.TrimSuffix(fmt.Sprintf("%s%d.%s", sign, size/uint64(unit), strings.TrimRight(fraction, "0")), ".")
}

// Date is a calendar day, counted from 1 January 1970. Its text form is 2026-07-14.
type Date int32

const secondsPerDay = 24 * 60 * 60

// NewDate is the given day. As with time.Date, 32 January is 1 February.
func NewDate(year, month, day int) Date {
	return Date(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Civil gives the year, the month from 1 and the day from 1.
func (d Date) Civil() (year, month, day int) {
	year, named, day := time.Unix(int64(d)*secondsPerDay, 0).UTC().Date()
	return year, int(named), day
}

func (d Date) String() string {
	year, month, day := d.Civil()
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day)
}

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) error {
	day, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return fmt.Errorf("date %.40q is not written like 2026-07-14", text)
	}
	*d = Date(day.Unix() / secondsPerDay)
	return nil
}

// Age is the rider's age in whole years on that day.
func (r Rider) Age(on Date) int {
	bornYear, bornMonth, bornDay := r.Born.Civil()
	year, month, day := on.Civil()
	if month < bornMonth || month == bornMonth && day < bornDay {
		year--
	}
	return year - bornYear
}
