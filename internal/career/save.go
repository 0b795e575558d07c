package career

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
)

const saveVersion = 1

// save names its pack by fingerprint. Its setup holds the version of the rules and the founded teams.
type save struct {
	Version     int          `json:"version"`
	Fingerprint string       `json:"fingerprint"`
	Setup       draft.Setup  `json:"setup"`
	Picks       []draft.Pick `json:"picks"`
}

// Save gives the career's stored form, without its pack.
func (c *Career) Save() ([]byte, error) {
	saved := save{Version: saveVersion, Fingerprint: c.fingerprint, Setup: c.setup, Picks: c.Picks}
	saved.Setup.Pack = nil
	return json.Marshal(saved)
}

// Load resumes a career on the pack that it was drafted from. It checks the whole draft again,
// the budgets of founded teams included.
func Load(data []byte, original *pack.Pack) (*Career, error) {
	var saved save
	// The version is read first because a newer save may not parse.
	var header struct{ Version int }
	if json.Unmarshal(data, &header) == nil && header.Version != saveVersion {
		return nil, fmt.Errorf("the career is saved in version %d, and this build reads version %d", header.Version, saveVersion)
	}
	// Commas bound the length of every list before any is allocated. A team's id may be made of them.
	const perPick, perTeam, forSettings = 3, 65, 8192
	if bytes.Count(data, []byte(",")) > perPick*len(original.Riders)+perTeam*len(original.Teams)+forSettings {
		return nil, errors.New("the career's save is larger than its pack allows")
	}
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, fmt.Errorf("the career's save is damaged: %w", err)
	}
	if fingerprint := original.Fingerprint(); saved.Fingerprint != fingerprint {
		return nil, fmt.Errorf("the career was drafted from pack %.40s, and %s is %s", saved.Fingerprint, original.ID, fingerprint)
	}
	saved.Setup.Pack = original
	return New(saved.Setup, saved.Picks)
}
