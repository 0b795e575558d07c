package arena

import (
	"strings"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/cheap"
)

// newBot makes a built-in bot or a cheap strategy.
func newBot(name string, seed game.Seed) (game.Bot, error) {
	if !strings.HasPrefix(name, cheap.Prefix) {
		return bot.New(name, seed)
	}
	strategy, err := cheap.Parse(name)
	if err != nil {
		return nil, err
	}
	return strategy.Bot(seed), nil
}
