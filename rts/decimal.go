package rts

import (
	"fmt"
	"strconv"
	"strings"
)

// Decimal is an exact number with three decimals, counted in thousandths: 1.25 is 1250.
// In JSON it is a plain number.
type Decimal int64

const thousand = 1000

// Whole drops the decimals.
func (d Decimal) Whole() int { return int(d / thousand) }

func (d Decimal) String() string {
	sign := ""
	if d < 0 {
		sign, d = "-", -d
	}
	text := fmt.Sprintf("%s%d.%03d", sign, d/thousand, d%thousand)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// MarshalJSON implements json.Marshaler.
func (d Decimal) MarshalJSON() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (d *Decimal) UnmarshalJSON(data []byte) error { return d.UnmarshalText(data) }

// UnmarshalText reads a number such as 12 or 1.25.
func (d *Decimal) UnmarshalText(text []byte) error {
	whole, fraction, _ := strings.Cut(string(text), ".")
	fraction = strings.TrimRight(fraction, "0")
	if strings.Trim(whole, "+-") != "" && len(fraction) <= 3 {
		if value, err := strconv.ParseInt(whole+(fraction + "000")[:3], 10, 48); err == nil {
			*d = Decimal(value)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a number with three decimals at most", text)
}
