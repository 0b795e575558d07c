package rating

import "fmt"

// Limits of the calculator.
const (
	maxForecastPoints = 10_000
	maxForecastGames  = 10_000
	maxPastGames      = 1_000_000
	maxIdleDays       = 36_500
)

// Forecast is a question to the points calculator.
type Forecast struct {
	Points Points
	// Games already played in the mode, which sets the uncertainty.
	Games int
	// Opponent is how much stronger than the player each opponent is, at the time of the game.
	Opponent Points
	Wins     int
	Losses   int
	// IdleDays come before the first game.
	IdleDays int
}

// Row is one game of a forecast.
type Row struct {
	Won    bool   `json:"won"`
	Change Points `json:"change"`
	Total  Points `json:"total"`
	League League `json:"league"`
}

// RangeError says which figure of a forecast is out of bounds.
type RangeError struct {
	Name             string
	Value, Low, High int
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("%s must be between %d and %d, not %d", e.Name, e.Low, e.High, e.Value)
}

// Rows plays the forecast's games with the server's own formula, wins and losses evenly mixed.
func (f Forecast) Rows() ([]Row, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	current := Settled(f.Points, f.Games).AfterBreak(f.IdleDays)
	rows := make([]Row, f.Wins+f.Losses)
	wins := 0
	for i := range rows {
		// Win whenever the share of wins so far would otherwise round below its final value.
		won := (2*wins+1)*len(rows) <= 2*(i+1)*f.Wins
		score := Loss
		if won {
			score = Win
			wins++
		}
		next := current.AfterGame(float64(current.Points+f.Opponent), score)
		rows[i] = Row{Won: won, Change: next.Points - current.Points, Total: next.Points, League: next.Points.League()}
		current = next
	}
	return rows, nil
}

func (f Forecast) check() error {
	for _, figure := range []RangeError{
		{"points", int(f.Points), 0, maxForecastPoints},
		{"games", f.Games, 0, maxPastGames},
		{"opponent", int(f.Opponent), -maxForecastPoints, maxForecastPoints},
		{"wins", f.Wins, 0, maxForecastGames},
		{"losses", f.Losses, 0, maxForecastGames},
		{"idle-days", f.IdleDays, 0, maxIdleDays},
	} {
		if figure.Value < figure.Low || figure.Value > figure.High {
			return &figure
		}
	}
	return nil
}
