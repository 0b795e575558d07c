package season

import "github.com/rejeu/rejeu/draft/pack"

// terrainRule is how a day on one terrain is decided.
type terrainRule struct {
	// luck is the most that chance adds to or takes from a performance.
	luck pack.Tenths
	// Riders within bunch of the best performance finish on the same time. Beyond it, each point costs secondsPerPoint.
	bunch           pack.Tenths
	secondsPerPoint int
	// breakawayPercent is how often the day's breakaway stays clear in a stage race.
	breakawayPercent int
	fatigue          int
	// weight is how much the terrain counts when the staff judges a rider for a stage race.
	weight pack.Tenths
	// Points for the sprinters' and the climbers' classifications are the winner's.
	sprintPoints, climbPoints int
}

var terrainRules = [pack.TerrainCount]terrainRule{
	pack.Flat:           {luck: 75, bunch: 220, secondsPerPoint: 4, breakawayPercent: 6, fatigue: 4, weight: 1, sprintPoints: 50},
	pack.Hilly:          {luck: 90, bunch: 70, secondsPerPoint: 4, breakawayPercent: 16, fatigue: 5, weight: 2, sprintPoints: 30, climbPoints: 5},
	pack.MediumMountain: {luck: 70, bunch: 25, secondsPerPoint: 7, breakawayPercent: 30, fatigue: 6, weight: 3, sprintPoints: 20, climbPoints: 20},
	pack.Mountain:       {luck: 55, secondsPerPoint: 18, breakawayPercent: 12, fatigue: 7, weight: 6, sprintPoints: 15, climbPoints: 50},
	pack.Cobbles:        {luck: 120, bunch: 25, secondsPerPoint: 5, breakawayPercent: 8, fatigue: 7, weight: 2, sprintPoints: 30},
	pack.TimeTrial:      {luck: 40, secondsPerPoint: 8, fatigue: 3, weight: 4, sprintPoints: 15},
}
