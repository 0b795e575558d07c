package career

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/versions"
)

const (
	saveVersion = 1
	// maxStringBytes is above the longest id of a team, with every character escaped.
	maxStringBytes = 1024
)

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

// Load resumes a career on the pack that it was drafted from. It checks the stored picks, the budgets
// of founded teams included, under the edition of the draft's rules that the setup names.
func Load(data []byte, original *pack.Pack) (*Career, error) {
	var saved save
	// The version is read first because a newer save may not parse.
	var header struct{ Version int }
	err := json.Unmarshal(data, &header)
	if err == nil && header.Version != saveVersion {
		err = fmt.Errorf("the career is saved in version %d, and this build reads version %d", header.Version, saveVersion)
		return nil, versions.Refuse(header.Version, saveVersion, err)
	}
	const perPick, forSettings = 4, 8192
	limits := bounded.Limits{Bytes: len(data), Values: perPick*len(original.Riders) + len(original.Teams) + forSettings, StringBytes: maxStringBytes}
	if err := limits.Unmarshal(data, &saved); errors.Is(err, bounded.ErrTooLarge) {
		return nil, fmt.Errorf("the career's save is larger than its pack allows: %w", err)
	} else if err != nil {
		return nil, fmt.Errorf("the career's save is damaged: %w", err)
	}
	if fingerprint := original.Fingerprint(); saved.Fingerprint != fingerprint {
		return nil, fmt.Errorf("the career was drafted from pack %.40s, and %s is %s", saved.Fingerprint, original.ID, fingerprint)
	}
	saved.Setup.Pack = original
	return New(saved.Setup, saved.Picks)
}
