package stage

import "github.com/rejeu/rejeu/draft/pack"

// Overnight is a rider's fatigue on the morning after a day of that load.
func Overnight(fatigue, load int) int { return min((fatigue+load)*9/10, MaxFatigue) }

// Shape is what form and fatigue add to each of a rider's ratings. Good recovery softens fatigue.
func Shape(form pack.Tenths, fatigue int, recovery uint8) pack.Tenths {
	return form - pack.Tenths(fatigue*(150-int(recovery))/150)
}
