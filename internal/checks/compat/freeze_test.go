package compat_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rejeu/rejeu/internal/base/must"
)

// The copy of the script has no program beside it, so a freeze that starts there fails.
func TestFreezingLeavesEveryReleaseAsItIs(t *testing.T) {
	repository := t.TempDir()
	must.Succeed(t, os.CopyFS(repository, fstest.MapFS{
		"scripts/freeze":                 {Data: read("../../../scripts", "freeze"), Mode: 0o755},
		"CHANGELOG.md":                   {Data: []byte("## v1.11.0\n## v1.10.0\n## v1.9.0\n")},
		"testdata/frozen/v1.10.0/go.txt": {Data: []byte("promised")},
	}))
	frozen := filepath.Join(repository, "testdata/frozen")
	for release, reason := range map[string]string{
		"v1.10.0": "already frozen", "v1.9.0": "already frozen", "v1.010.0": "usage", "v1.12.0": "CHANGELOG.md", "v1.11.0": "was not frozen",
	} {
		output, err := exec.CommandContext(t.Context(), "bash", filepath.Join(repository, "scripts/freeze"), release).CombinedOutput()
		if err == nil || !strings.Contains(string(output), reason) {
			t.Errorf("%s: want %q, got %v: %s", release, reason, err, output)
		}
		left := slices.Concat(must.Get(filepath.Glob(frozen+"/*")), must.Get(filepath.Glob(frozen+"/*/*")))
		if len(left) != 2 || string(read(frozen, "v1.10.0/go.txt")) != "promised" {
			t.Fatalf("%s left %v", release, left)
		}
	}
}
