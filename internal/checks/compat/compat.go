// Package compat holds each release to what earlier ones promised: programs keep working unless the
// changelog says otherwise, and stored data keeps opening.
// What a release promised is frozen under testdata/frozen by scripts/freeze.
package compat

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/rejeu/rejeu/internal/base/must"
)

const (
	// repository is seen from this package's folder.
	repository   = "../../.."
	frozenFolder = "testdata/frozen"
	root         = repository + "/" + frozenFolder
)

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

// Keep fails if a surface breaks what any release froze under that name, unless the changelog
// announces that very break in a later release.
func Keep(t *testing.T, name string, present Surface) {
	t.Helper()
	if folder, ok := Freezing(); ok {
		must.Succeed(t, present.freeze(filepath.Join(folder, name+".txt")))
	}
	problems, err := Verify(os.DirFS(repository), name, present)
	must.Succeed(t, err)
	for _, problem := range problems {
		t.Error(problem)
	}
}

// Verify holds a surface to the frozen lists of that name in a repository, and to its changelog.
func Verify(files fs.FS, name string, present Surface) (problems []string, err error) {
	text, err := fs.ReadFile(files, "CHANGELOG.md")
	if err != nil {
		return nil, err
	}
	changelog, err := ParseChangelog(string(text))
	if err != nil {
		return nil, fmt.Errorf("CHANGELOG.md: %w", err)
	}
	releases, err := fs.ReadDir(files, frozenFolder)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(releases, func(a, b fs.DirEntry) int { return semver.Compare(a.Name(), b.Name()) })
	breaches := map[string][]string{}
	for i, release := range releases {
		file := path.Join(frozenFolder, release.Name(), name+".txt")
		text, err := fs.ReadFile(files, file)
		if errors.Is(err, fs.ErrNotExist) && len(breaches) == 0 && i < len(releases)-1 {
			continue // the release is older than the list
		}
		if len(text) == 0 {
			return nil, errors.Join(fmt.Errorf("%s is missing or empty", file), err)
		}
		frozen := Surface{}
		for line := range strings.Lines(string(text)) {
			frozen[strings.TrimRight(line, "\r\n")] = true
		}
		breaches[release.Name()] = present.Breaches(frozen)
	}
	return changelog.Judge(name, breaches), nil
}

// freeze never replaces a file.
func (s Surface) freeze(name string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(strings.Join(s.lines(), "\n") + "\n")
	return errors.Join(err, file.Close())
}
