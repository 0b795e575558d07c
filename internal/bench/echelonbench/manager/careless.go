package manager

import (
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

type careless struct {
	Briefing
	whim *random.Stream
}

// Careless keeps the staff's roles but takes any plan, and at each decision gives any task to any one rider.
func Careless(briefing Briefing, whim *random.Stream) Manager { return &careless{briefing, whim} }

func (c *careless) Start() (stage.Plan, []stage.Role) {
	return stage.Plan(c.whim.Below(int(stage.PlanCount))), c.Roles
}

func (c *careless) Direct(view *stage.View) []stage.Order {
	if view.Decision == "" || len(view.Own) == 0 {
		return nil
	}
	rider := view.Own[c.whim.Below(len(view.Own))].Rider
	return []stage.Order{{Riders: []stage.Rider{rider}, Task: stage.Task(c.whim.Below(int(stage.TaskCount)))}}
}
