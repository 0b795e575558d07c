package layers_test

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// starters follows a package's imports within the module, and lists those that could start a process.
func starters(t *testing.T, folder string, seen map[string]bool) (found []string) {
	if seen[folder] {
		return nil
	}
	seen[folder] = true
	everySystem := build.Default
	everySystem.UseAllFiles = true
	imported, _ := everySystem.ImportDir(filepath.Join(repository, folder), 0) // Files of other systems may disagree.
	if len(imported.GoFiles) == 0 {
		t.Fatalf("%s has no source", folder)
	}
	for _, name := range imported.GoFiles {
		source, err := os.ReadFile(filepath.Join(imported.Dir, name))
		if err != nil {
			t.Fatal(err)
		}
		calls := []string{`"os/exec"`, `"plugin"`, ".StartProcess(", ".ForkExec(", "syscall.Exec(", "unix.Exec(", ".CreateProcess("}
		if slices.ContainsFunc(calls, func(call string) bool { return strings.Contains(string(source), call) }) {
			found = append(found, folder+"/"+name)
		}
	}
	for _, name := range imported.Imports {
		if next, ours := strings.CutPrefix(name, module); ours {
			found = append(found, starters(t, next, seen)...)
		}
	}
	return found
}

func TestTheServerCannotStartAProgram(t *testing.T) {
	if found := starters(t, "internal/server", map[string]bool{}); len(found) > 0 {
		t.Errorf("the server is built with %v", found)
	}
	if found := starters(t, "cmd/rejeu", map[string]bool{}); !slices.Contains(found, "internal/moat/program/process/process.go") {
		t.Errorf("the search misses what the command line has: %v", found)
	}
}
