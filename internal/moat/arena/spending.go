package arena

import "github.com/rejeu/rejeu/rts"

// Spending is what went on one kind of soldier, and its share of all that went on soldiers.
type Spending struct {
	Kind  rts.Kind `json:"kind"`
	Spent int      `json:"spent"`
	Share float64  `json:"share"`
}

func spentOnSoldiers(made map[rts.Kind]int, tuning rts.Tuning) map[rts.Kind]int {
	spent := map[rts.Kind]int{}
	for kind, count := range made {
		if cost := tuning.Cost(kind); kind.IsSoldier() {
			spent[kind] = count * (cost.Wood + cost.Stone + cost.Energy + cost.Food)
		}
	}
	return spent
}

func spendingOf(matches []*Result) (all []Spending) {
	total := 0
	for _, kind := range rts.Kinds() {
		if !kind.IsSoldier() {
			continue
		}
		row := Spending{Kind: kind}
		for _, match := range matches {
			for _, player := range match.Players {
				row.Spent += player.Spent[kind]
			}
		}
		all, total = append(all, row), total+row.Spent
	}
	for i := range all {
		all[i].Share = float64(all[i].Spent) / float64(max(total, 1))
	}
	return all
}
