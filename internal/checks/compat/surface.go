package compat

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	demands = " demands "
	gone    = "gone or changed: "
)

// Surface is what a program can see of this one, as lines. A line is an offer, which must stay, or a
// demand, which a subject that was already offered must not gain.
type Surface map[string]bool

// Offer adds a subject, and facts about it that a caller may rely on.
func (s Surface) Offer(subject string, facts ...string) {
	s[subject] = true
	for _, fact := range facts {
		s[subject+": "+fact] = true
	}
}

// Demand adds something that a subject asks of its callers.
func (s Surface) Demand(subject, what string) { s[subject+demands+what] = true }

// Bound demands that a measure be at most ("<=") or at least (">=") a limit, which may later be eased.
func (s Surface) Bound(subject, measure, sign string, limit float64) {
	s.Demand(subject, fmt.Sprintf("%s %s %v", measure, sign, limit))
}

func (s Surface) lines() []string { return slices.Sorted(maps.Keys(s)) }

// Breaches lists what would break a program written for an earlier surface.
func (s Surface) Breaches(earlier Surface) (found []string) {
	for _, line := range earlier.lines() {
		if !s[line] && !strings.Contains(line, demands) {
			found = append(found, gone+line)
		}
	}
	for _, line := range s.lines() {
		if subject, _, isDemand := strings.Cut(line, demands); isDemand && earlier[subject] && !earlier[line] && !earlier.wasStricter(line) {
			found = append(found, "new demand: "+line)
		}
	}
	return found
}

func (s Surface) wasStricter(bound string) bool {
	head, limit, isBound := splitBound(bound)
	for line := range s {
		if oldHead, old, _ := splitBound(line); isBound && oldHead == head {
			return old < limit == strings.HasSuffix(head, "<=")
		}
	}
	return false
}

func splitBound(line string) (head string, limit float64, ok bool) {
	last := strings.LastIndexByte(line, ' ') + 1
	limit, err := strconv.ParseFloat(line[last:], 64)
	head = strings.TrimSpace(line[:last])
	return head, limit, err == nil && strings.HasSuffix(head, "=")
}
