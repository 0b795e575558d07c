package echelonbench

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// SeasonMethod says how the figures are taken.
const SeasonMethod = "Each season has its own seed and draft (mono, snake, careful), with a balanced team founded in the top division " +
	"at the median budget. A specialist is a rider whose best aptitude is the day's terrain: a sprinter on the flat, a climber " +
	"in the mountains. A squad's strength is its points on paper, if every race finished in order of aptitude; its cover is " +
	"the mean of its two best aptitudes for each stage, races weighted by their points. The season is then played again with the founded team picking at random under its " +
	"ceiling, and with its first squad under a skilled and a careless manager, who see what a player sees and leave line-ups to the staff. " +
	"A grand tour has 15 stages or more, and its figures are medians. A stage is exposed if a crosswind of 24 km/h meets an open road. " +
	"In the first 10 seasons, every other stage is ridden again under each standing order, by a different team each time; its score is " +
	"the team's points as if in a one-day race, against the staff's. Times are medians, of whole seasons without the draft, and of " +
	"the road stages of grand tours."

// SeasonFigures sum up the seasons of one pack.
type SeasonFigures struct {
	Pack     string  `json:"pack"`
	Seasons  int     `json:"seasons"`
	SeasonMs float64 `json:"season_ms"`
	// Terrains counts one-day races and stages.
	Terrains map[pack.Terrain]*Wins `json:"terrains"`
	// TitlesByStrength counts first places in the team ranking: those of the strongest squad, of the second, and so on.
	TitlesByStrength []int `json:"titles_by_strength"`
	// TitlesByCover ranks the squads by a plainer measure, which ignores that points go to the very best.
	TitlesByCover []int `json:"titles_by_cover"`
	// StaffAhead counts the seasons in which the staff's squad scored more than the random one.
	StaffAhead   int `json:"staff_ahead"`
	StaffPoints  int `json:"staff_points"`
	RandomPoints int `json:"random_points"`

	Tours Tours `json:"grand_tours"`
	// StageMs is 0 for a pack with no grand tour.
	StageMs float64 `json:"stage_ms"`
	// Exposed counts the stages with a strong crosswind, and Split those of them in which it split the field.
	Exposed int   `json:"exposed"`
	Split   int   `json:"split"`
	Skill   Skill `json:"skill"`
	// StandingOrders holds the points of each order, the staff's under "staff".
	StandingOrders map[pack.Terrain]map[string]int `json:"standing_orders"`
}

// Wins counts the days on one terrain.
type Wins struct {
	Days          int `json:"days"`
	BySpecialists int `json:"by_specialists"`
	ByBreakaways  int `json:"by_breakaways"`
}

// Campaign is how many seasons to play, and in how many of the first to try a random draft, scripted managers and standing orders.
type Campaign struct{ Seasons, RandomDrafts, Managed, StandingOrders int }

// MeasureSeasons plays seasons from seed 1, and calls progress after each.
func MeasureSeasons(ctx context.Context, p *pack.Pack, campaign Campaign, progress func()) (SeasonFigures, error) {
	seasons := campaign.Seasons
	figures := SeasonFigures{Pack: p.ID, Seasons: seasons, Terrains: map[pack.Terrain]*Wins{}, StandingOrders: map[pack.Terrain]map[string]int{}}
	top := slices.MinFunc(p.Teams, func(a, b pack.Team) int { return cmp.Compare(a.Division, b.Division) }).Division
	founded := season.Team(len(p.Teams))
	var times []time.Duration
	var tours tourSamples
	for seed := range uint64(seasons) {
		if err := ctx.Err(); err != nil {
			return SeasonFigures{}, err
		}
		setup := Setup(p, seed+1)
		Found(setup, top)
		world, err := Drafted(setup)
		if err != nil {
			return SeasonFigures{}, err
		}
		start := time.Now()
		played := season.New(world)
		played.Finish()
		times = append(times, time.Since(start))
		figures.countWins(world, played)
		if err := tours.add(p, played); err != nil {
			return SeasonFigures{}, err
		}
		if int(seed) < campaign.Managed {
			if err := figures.Skill.add(world, founded, played.TeamRecord(founded).Points); err != nil {
				return SeasonFigures{}, err
			}
		}
		if int(seed) < campaign.StandingOrders {
			if err := figures.tryStandingOrders(played, int(seed)); err != nil {
				return SeasonFigures{}, err
			}
		}
		champion := played.TeamRanking()[0]
		figures.TitlesByStrength = countTitle(figures.TitlesByStrength, pointsOnPaper(world), champion)
		figures.TitlesByCover = countTitle(figures.TitlesByCover, cover(world), champion)

		if int(seed) < campaign.RandomDrafts {
			if err := figures.tryRandomDraft(setup, world.Pack.Teams[founded].ID, founded, played); err != nil {
				return SeasonFigures{}, err
			}
		}
		progress()
	}
	figures.SeasonMs, figures.StageMs, figures.Tours = median(times).Seconds()*1000, median(tours.stageTimes).Seconds()*1000, tours.medians()
	figures.StaffPoints /= max(campaign.RandomDrafts, 1)
	figures.RandomPoints /= max(campaign.RandomDrafts, 1)
	return figures, nil
}

// tryRandomDraft plays the season again, with a squad that one team picked at random.
func (f *SeasonFigures) tryRandomDraft(setup *draft.Setup, teamID string, team season.Team, played *season.Season) error {
	world, err := draftedAtRandom(*setup, teamID)
	if err != nil {
		return err
	}
	control := season.New(world)
	control.Finish()
	staff, chance := played.TeamRecord(team).Points, control.TeamRecord(team).Points
	f.StaffPoints, f.RandomPoints = f.StaffPoints+staff, f.RandomPoints+chance
	if staff > chance {
		f.StaffAhead++
	}
	return nil
}

func (f *SeasonFigures) countWins(world season.World, played *season.Season) {
	for race, result := range played.Results() {
		for index, stage := range result.Stages {
			wins := cmp.Or(f.Terrains[stage.Terrain], new(Wins))
			f.Terrains[stage.Terrain] = wins
			wins.Days++
			if world.Pack.Riders[stage.Places[0].Rider].Ratings.BestTerrain() == stage.Terrain {
				wins.BySpecialists++
			}
			if stage.Breakaway {
				wins.ByBreakaways++
			}
			if route := played.Route(season.Race(race), index); route.Exposed() {
				f.Exposed++
				if stage.Split {
					f.Split++
				}
			}
		}
	}
}

// countTitle adds a title to the champion's rank by strength.
func countTitle(titles []int, strengths []float64, champion season.Team) []int {
	stronger := 0
	for _, strength := range strengths {
		if strength > strengths[champion] {
			stronger++
		}
	}
	for len(titles) <= stronger {
		titles = append(titles, 0)
	}
	titles[stronger]++
	return titles
}
