//go:build fixedseeds

package seeds

import (
	"log/slog"
	"os"
)

func fixedKey() string {
	key := os.Getenv("REJEU_TEST_SEED")
	if key != "" {
		slog.Warn("this build is for tests: the seeds of its matches are not secret")
	}
	return key
}
