// Package compat holds each release to what earlier ones promised: programs keep working, and stored
// data keeps opening. What a release promised is frozen under testdata/frozen by scripts/freeze.
package compat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// root is seen from a package two folders deep.
const root = "../../testdata/frozen"

// Freezing gives the folder of the release that scripts/freeze is writing, if it is running.
func Freezing() (folder string, ok bool) {
	release := os.Getenv("REJEU_FREEZE")
	return filepath.Join(root, release), release != ""
}

// EachRelease runs a test on the folder of every frozen release.
func EachRelease(t *testing.T, test func(t *testing.T, folder string)) {
	t.Helper()
	releases, err := os.ReadDir(root)
	if len(releases) == 0 {
		t.Fatalf("no release is frozen: %v", err)
	}
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) { test(t, filepath.Join(root, release.Name())) })
	}
}

// Keep fails if a surface breaks what any release froze under that name.
func Keep(t *testing.T, name string, present Surface) {
	t.Helper()
	file := name + ".txt"
	if folder, ok := Freezing(); ok {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(strings.Join(present.lines(), "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	EachRelease(t, func(t *testing.T, folder string) {
		text, err := os.ReadFile(filepath.Join(folder, file))
		if len(text) == 0 {
			t.Fatalf("%s is missing or empty: %v", file, err)
		}
		frozen := Surface{}
		for line := range strings.Lines(string(text)) {
			frozen[strings.TrimRight(line, "\r\n")] = true
		}
		for _, breach := range present.Breaches(frozen) {
			t.Error(breach)
		}
	})
}
