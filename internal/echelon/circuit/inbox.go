package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// maxNews is how much a team's inbox keeps.
const maxNews = 150

// NewsKinds lists what news can be about. A kind is stored by its index, so the list only grows.
var NewsKinds = []string{
	"objectiveMet", "objectiveMissed", "sponsorLeft", "promoted", "relegated", "champion", "debtWarning", "rescued", "debtCleared",
	"signed", "renewed", "outbid", "declined", "left", "retiring", "retired", "injured", "progressed", "faded",
}

// TaskKinds lists what can need deciding.
var TaskKinds = []string{"objective", "staff", "equipment", "reports", "renewals", "squadShort", "places", "training"}

// Inbox is what a manager has to decide and to know.
type Inbox struct {
	Tasks []Task `json:"tasks"`
	News  []News `json:"news" doc:"Newest first."`
}

// Task is something to decide now. None is there for a part that was left to the staff.
type Task struct {
	Kind  string `json:"kind" enum:"objective,staff,equipment,reports,renewals,squadShort,places,training"`
	Part  Part   `json:"part" enum:"objective,staff,equipment,scouting,renewals,signings"`
	Count int    `json:"count" doc:"Reports left, contracts that end, riders lacking or places free."`
}

// News is something that happened to a team.
type News struct {
	Year   int        `json:"year"`
	Kind   string     `json:"kind" enum:"objectiveMet,objectiveMissed,sponsorLeft,promoted,relegated,champion,debtWarning,rescued,debtCleared,signed,renewed,outbid,declined,left,retiring,retired,injured,progressed,faded"`
	Rider  *Name      `json:"rider,omitempty"`
	Team   Team       `json:"team" doc:"The other team, or -1."`
	Amount pack.Cents `json:"amount" doc:"A new budget, a debt or a salary."`
	Count  int        `json:"count" doc:"A rank, a warning's number, years, days, or tenths of a point."`
}

func (c *Circuit) newsOf(kind string, rider season.Rider) News {
	return News{Year: c.year(), Kind: kind, Rider: new(c.name(rider)), Team: state.NoTeam}
}

// tell does nothing for a team that no person drafted, or for none.
func (c *Circuit) tell(team Team, news News) {
	if slices.Contains(c.career.Sides, int(team)) {
		t := &c.teams[team]
		news.Year = c.year()
		t.news = append(t.news[max(len(t.news)-maxNews+1, 0):], news)
	}
}

// Inbox gives a team's. Its news starts with the riders who are injured now.
func (c *Circuit) Inbox(team Team) Inbox {
	inbox := Inbox{Tasks: c.tasks(team), News: []News{}}
	for _, rider := range c.world.Squads[team] {
		if until := c.season.Condition(rider).InjuredUntil; until != 0 && !c.Waiting() {
			news := c.newsOf("injured", rider)
			news.Count = int(until - c.world.Pack.Races[c.season.Next()].Date - pack.Date(c.season.NextStage()))
			inbox.News = append(inbox.News, news)
		}
	}
	for _, news := range slices.Backward(c.teams[team].news) {
		inbox.News = append(inbox.News, news)
	}
	inbox.News = inbox.News[:min(len(inbox.News), maxNews)]
	return inbox
}

func (c *Circuit) tasks(team Team) []Task {
	t, tasks := &c.teams[team], []Task{}
	add := func(due bool, kind string, part Part, count int) {
		if due && !t.delegated.has(part) && !t.decided.has(part) {
			tasks = append(tasks, Task{kind, part, count})
		}
	}
	planning := c.mayPlan(team)
	add(planning, "objective", PartObjective, 0)
	add(planning && t.warnings < frozenAt, "staff", PartStaff, 0)
	add(planning, "equipment", PartEquipment, 0)
	add(c.phase == Winter && t.coaches > 0, "training", PartStaff, 0)
	if c.phase != Market {
		return tasks
	}
	budget, ending := c.budget(team, t.offers), 0
	for _, rider := range c.world.Squads[team] {
		if c.available(rider) && len(without(t.offers, c.riders[rider].id)) == len(t.offers) {
			ending++
		}
	}
	count := budget.Riders + budget.Offers
	add(c.round == 0 && ending > 0, "renewals", PartRenewals, ending)
	add(c.round > 0 && count < budget.Min, "squadShort", PartSignings, budget.Min-count)
	add(c.round > 0 && count >= budget.Min && count < budget.Max && budget.Left >= budget.LeastSalary, "places", PartSignings, budget.Max-count)
	add(t.reportsLeft() > 0, "reports", PartScouting, t.reportsLeft())
	return tasks
}
