package sheet

import (
	"regexp"
	"strconv"
	"strings"
)

// Numbers reads the numbers of one column. "1.234" alone could be a thousand or one and a bit, so
// the other cells of the column decide.
type Numbers struct {
	units []string
	// rounded is always set for a workbook, whose numbers have float noise.
	rounded, small bool
	// What the column shows of the point and the comma, by their index in marks.
	decimal, grouping, doubted [2]bool
	// spaced is set when some cell groups its thousands with spaces or apostrophes.
	spaced bool
	// ungrouped is set when some cell has four digits in a row.
	ungrouped bool
}

const marks = ".,"

var (
	exponentForm = regexp.MustCompile(`^\d(?:[.,]\d{1,17})?e[+-]?\d{1,2}$`)
	groupedForm  = regexp.MustCompile(`^([1-9]\d{0,2}(?:(?:\.\d{3})+|(?:,\d{3})+|(?: \d{3})+|(?:'\d{3})+))(?:([.,])(\d+))?$`)
	plainForm    = regexp.MustCompile(`^(\d+)(?:([.,])(\d*))?$`)
	signs        = strings.NewReplacer("−", "-", "’", "'")
)

// Numbers studies a column. A cell may carry one of the units, in lower case, before or after its number.
func (s *Sheet) Numbers(rows []Row, column int, units ...string) *Numbers {
	n := &Numbers{units: units, rounded: s.Separator == 0}
	// A program that separates cells with commas does not use them for decimals.
	n.grouping[1] = s.Separator == ','
	for _, row := range rows {
		text, _ := n.bare(row.Cell(column))
		number, ok := split(text)
		if !ok {
			continue
		} else if number.doubt != "" {
			n.doubted[strings.Index(marks, number.doubt)] = true
			continue
		}
		n.spaced = n.spaced || number.group == " " || number.group == "'"
		n.ungrouped = n.ungrouped || number.group == "" && len(number.whole) > 3
		for i, mark := range strings.Split(marks, "") {
			n.decimal[i] = n.decimal[i] || number.point == mark
			n.grouping[i] = n.grouping[i] || number.group == mark
		}
	}
	return n
}

// Rounded makes the column take any number of decimals.
func (n *Numbers) Rounded() *Numbers {
	n.rounded = true
	return n
}

// Small is for a column whose numbers are under a thousand, where 68.125 and 68,125 can only hold decimals. They are rounded.
func (n *Numbers) Small() *Numbers {
	n.small = true
	return n.Rounded()
}

// unambiguous adds a zero to a stored number of three decimals, which as text could pass for thousands.
func unambiguous(stored string) string {
	if _, fraction, _ := strings.Cut(stored, "."); len(fraction) == 3 && allDigits(fraction) {
		return stored + "0"
	}
	return stored
}

// Hundredths reads a number with at most two decimals, times 100.
func (n *Numbers) Hundredths(cell string) (int64, error) {
	text, sign := n.bare(cell)
	number, ok := split(text)
	if !ok {
		return 0, badCell("notNumber", cell)
	}
	if number.doubt != "" && !n.small {
		mark := strings.Index(marks, number.doubt)
		writtenOtherwise := n.ungrouped || n.spaced || n.doubted[1-mark]
		// A workbook is no exception, since its cell may be a text.
		if n.decimal[mark] || !n.grouping[mark] && !n.decimal[1-mark] && writtenOtherwise {
			return 0, badCell("ambiguousNumber", cell)
		}
		number.whole, number.fraction = number.whole+number.fraction, ""
	}
	fraction := strings.TrimRight(number.fraction, "0")
	if len(fraction) > 2 && !n.rounded {
		return 0, badCell("tooPrecise", cell)
	}
	fraction += "000"
	value, err := strconv.ParseInt(number.whole+fraction[:2], 10, 60)
	if err != nil {
		return 0, badCell("notNumber", cell)
	}
	if fraction[2] >= '5' {
		value++
	}
	return sign * value, nil
}

// Whole reads a whole number, which may be written 12.0.
func (n *Numbers) Whole(cell string) (int, error) {
	if value, err := strconv.ParseInt(cell, 10, 32); err == nil {
		return int(value), nil
	}
	hundredths, err := n.Hundredths(cell)
	switch value := hundredths / 100; {
	case err != nil:
		return 0, err
	case hundredths%100 != 0:
		return 0, badCell("notWhole", cell)
	case value != int64(int32(value)):
		return 0, badCell("notNumber", cell)
	default:
		return int(value), nil
	}
}

// bare strips the unit and the sign, which accountants write as brackets.
func (n *Numbers) bare(cell string) (text string, sign int64) {
	const longest = 60
	if len(cell) > longest {
		return "", 1
	} else if allDigits(cell) {
		return cell, 1
	}
	text, sign = strings.ToLower(signs.Replace(Plain(cell))), 1
	for range 2 {
		if inner, bracketed := strings.CutPrefix(text, "("); bracketed && strings.HasSuffix(inner, ")") {
			text, sign = strings.TrimSuffix(inner, ")"), -1
		} else if rest, negative := strings.CutPrefix(text, "-"); negative && sign > 0 {
			text, sign = rest, -1
		}
		for _, unit := range n.units {
			text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, unit), unit))
		}
	}
	return strings.TrimPrefix(text, "+"), sign
}

// digits is a number cut at its decimal mark.
type digits struct {
	whole, fraction string
	// point and group are the marks used. For "1.234" neither is known, and doubt holds the mark.
	point, group, doubt string
}

func split(text string) (digits, bool) {
	if allDigits(text) {
		return digits{whole: text}, true
	}
	// The commonest form is told without the patterns, which are slow. Three decimals could be thousands.
	if whole, fraction, _ := strings.Cut(text, "."); allDigits(whole) && allDigits(fraction) && len(fraction) != 3 {
		return digits{whole: whole, fraction: fraction, point: "."}, true
	}
	if exponentForm.MatchString(text) {
		return expand(text), true
	}
	grouped, plain := groupedForm.FindStringSubmatch(text), plainForm.FindStringSubmatch(text)
	switch {
	case grouped != nil && plain != nil:
		return digits{whole: plain[1], fraction: plain[3], doubt: plain[2]}, true
	case grouped != nil:
		group := strings.TrimLeft(grouped[1], "0123456789")[:1]
		return digits{whole: strings.ReplaceAll(grouped[1], group, ""), fraction: grouped[3], point: grouped[2], group: group}, group != grouped[2]
	case plain != nil:
		return digits{whole: plain[1], fraction: plain[3], point: plain[2]}, true
	default:
		return digits{}, false
	}
}

// expand writes out 1.65e2.
func expand(text string) digits {
	mantissa, power, _ := strings.Cut(text, "e")
	exponent, _ := strconv.Atoi(power)
	all := strings.Repeat("0", max(-exponent, 0)) + mantissa[:1] + mantissa[min(2, len(mantissa)):] + strings.Repeat("0", max(exponent, 0))
	point := 1 + max(exponent, 0)
	return digits{whole: all[:point], fraction: all[point:]}
}

func allDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
