package rts

import "github.com/rejeu/rejeu/game"

// Reasons of an outcome.
const (
	ByElimination = "elimination"
	ByMonument    = "monument"
	ByTime        = "time"
)

// SamplePeriod is the time between two samples of a report.
const SamplePeriod game.Tick = 200

// Report is a match's statistics. Match.Report gives a *Report.
type Report struct {
	Ticks game.Tick    `json:"ticks"`
	Sides []SideReport `json:"sides"`
}

// SideReport is the statistics of one side. A worth is the sum of what things cost.
type SideReport struct {
	Party
	// Start is the centre of its first town hall.
	Start    Cell  `json:"start"`
	Gathered Stock `json:"gathered"`
	// Obsidian is the part of Gathered.Stone that was not quarried.
	Obsidian int `json:"obsidian"`
	// Made and Lost count by kind, and leave out the starting pieces and unstarted sites respectively.
	Made map[Kind]int `json:"made"`
	Lost map[Kind]int `json:"lost"`
	// Kills counts enemy units; Razed counts enemy buildings.
	Kills          int `json:"kills"`
	Razed          int `json:"razed"`
	Damage         int `json:"damage"`
	WorthDestroyed int `json:"worth_destroyed"`
	// FirstKill is when it first killed an enemy unit, and OutAt when it went out; 0 is never.
	FirstKill game.Tick `json:"first_kill"`
	OutAt     game.Tick `json:"out_at"`
	// Dug, Filled and Raised count levels: taken off, put back, and added above the original ground.
	Dug    int `json:"dug"`
	Filled int `json:"filled"`
	Raised int `json:"raised,omitempty"`
	// Floods counts the dams that it burst, and Drowned the enemy units that died in their floods.
	Floods  int `json:"floods,omitempty"`
	Drowned int `json:"drowned,omitempty"`
	// Explored is the share of the map that its team has explored, in thousandths.
	Explored int `json:"explored"`
	Score    int `json:"score"`
	// MonumentWon is set on the side whose Monument ended the match.
	MonumentWon bool `json:"monument_won"`
	// Samples are taken every SamplePeriod from tick 0, and when the match ends.
	Samples []Sample `json:"samples"`
}

// Sample is a side at one moment.
type Sample struct {
	Tick        game.Tick `json:"tick"`
	Workers     int       `json:"workers"`
	IdleWorkers int       `json:"idle_workers"`
	Soldiers    int       `json:"soldiers"`
	// StalledSites counts the sites that no worker is ordered to build.
	StalledSites  int `json:"stalled_sites"`
	WorkerWorth   int `json:"worker_worth"`
	ArmyWorth     int `json:"army_worth"`
	BuildingWorth int `json:"building_worth"`
	// Gathered and Banked are totals over the four resources.
	Gathered int `json:"gathered"`
	Banked   int `json:"banked"`
	Explored int `json:"explored"`
}
