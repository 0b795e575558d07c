package tournament

import (
	"reflect"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
)

// clone gives a copy to compare a changed tournament with.
func (t *Tournament) clone() *Tournament {
	c := *t
	c.Entrants, c.Pairings, c.Observers = slices.Clone(t.Entrants), slices.Clone(t.Pairings), slices.Clone(t.Observers)
	for i := range c.Entrants {
		c.Entrants[i].Players = slices.Clone(c.Entrants[i].Players)
	}
	for i := range c.Pairings {
		c.Pairings[i].Games = slices.Clone(c.Pairings[i].Games)
	}
	return &c
}

// changedEntrants gives, in order, the numbers whose entrant is new, different or gone.
func changedEntrants(before, after *Tournament) (numbers []int) {
	for number := range max(len(before.Entrants), len(after.Entrants)) {
		if number >= min(len(before.Entrants), len(after.Entrants)) || !reflect.DeepEqual(&before.Entrants[number], &after.Entrants[number]) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// counterpart gives the pairing of the same round and slot, or nil.
func (t *Tournament) counterpart(p *Pairing) *Pairing {
	if round := t.pairingsOf(p.Round); p.Slot < len(round) {
		return &round[p.Slot]
	}
	return nil
}

func changedPairings(before, after *Tournament) (changed []*Pairing) {
	for i := range after.Pairings {
		if p := &after.Pairings[i]; !reflect.DeepEqual(before.counterpart(p), p) {
			changed = append(changed, p)
		}
	}
	return changed
}

func droppedPairings(before, after *Tournament) (dropped []*Pairing) {
	for i := range before.Pairings {
		if p := &before.Pairings[i]; after.counterpart(p) == nil {
			dropped = append(dropped, p)
		}
	}
	return dropped
}

// concerned lists the players whose summons a change may have altered.
func concerned(before, after *Tournament) (players []account.ID) {
	numbers := changedEntrants(before, after)
	for _, p := range changedPairings(before, after) {
		numbers = append(numbers, p.Entrants[:]...)
	}
	all := before.Status != after.Status || before.Round != after.Round || before.Details != after.Details ||
		after.Status == Open && !before.Due.Equal(after.Due)
	for _, t := range []*Tournament{before, after} {
		for number := range t.Entrants {
			if all || slices.Contains(numbers, number) {
				players = append(players, t.Entrants[number].accounts()...)
			}
		}
	}
	slices.Sort(players)
	return slices.Compact(players)
}
