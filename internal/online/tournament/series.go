package tournament

import "slices"

// maxDeciders is how many more matches a level series gets in a knockout, before the better seed goes through.
const maxDeciders = 3

// wins is the result by which a side of a pairing, 0 or 1, wins.
func wins(side int) Result { return []Result{First, Second}[side] }

// points gives what a result is worth to each side.
func (r Result) points() [2]float64 {
	switch r {
	case First:
		return [2]float64{1, 0}
	case Second:
		return [2]float64{0, 1}
	case Draw:
		return [2]float64{0.5, 0.5}
	default:
		return [2]float64{}
	}
}

// winner is nobody unless one entrant has won.
func (p *Pairing) winner() int {
	for side, number := range p.Entrants {
		if p.Result == wins(side) {
			return number
		}
	}
	return nobody
}

func (p *Pairing) bye() bool { return slices.Contains(p.Entrants[:], nobody) }

// live gives the match that is being played, or nil.
func (p *Pairing) live() *Game {
	if last := len(p.Games) - 1; last >= 0 && p.Games[last].Result == "" {
		return &p.Games[last]
	}
	return nil
}

// waiting reports whether the pairing needs another match.
func (p *Pairing) waiting() bool { return p.Result == "" && p.live() == nil }

// score sums the matches that count. Each adds 1 in all.
func (p *Pairing) score() (score [2]float64) {
	for _, game := range p.Games {
		points := game.Result.points()
		score = [2]float64{score[0] + points[0], score[1] + points[1]}
	}
	return score
}

// seriesResult is empty while more matches could change it.
func (t Terms) seriesResult(p *Pairing) (Result, Reason) {
	score := p.score()
	lead, left := score[0]-score[1], float64(t.Series)-score[0]-score[1]
	switch {
	case lead > max(0, left):
		return First, ByPlay
	case -lead > max(0, left):
		return Second, ByPlay
	case left > 0:
		return "", ""
	case t.Format != Knockout:
		return Draw, ByPlay
	case left > -maxDeciders:
		return "", ""
	case p.Entrants[0] < p.Entrants[1]:
		return First, BySeed
	}
	return Second, BySeed
}
