// Package process runs a program that plays Moat. Only the command line may import it: a server
// never starts a program.
package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Command starts a program, any number of times.
type Command struct {
	path      string
	arguments []string
	// TurnTime is how long it may take to answer, and twice that for its first turn. 0 is for ever.
	TurnTime time.Duration
}

// Parse takes the path of a program, or else a program and its arguments separated by spaces.
func Parse(text string) (Command, error) {
	if _, err := os.Stat(text); err == nil {
		return Find(text)
	}
	return Find(strings.Fields(text)...)
}

// Find checks that a program exists. A bare name is looked for in PATH, then in the working folder.
func Find(words ...string) (Command, error) {
	if len(words) == 0 {
		return Command{}, errors.New("no program is named")
	}
	name := words[0]
	path, err := exec.LookPath(name)
	if err != nil && filepath.IsLocal(name) {
		path, err = exec.LookPath("." + string(filepath.Separator) + name)
	}
	if err == nil {
		return Command{path: path, arguments: words[1:]}, nil
	}
	switch info, missing := os.Stat(name); {
	case missing != nil:
		return Command{}, fmt.Errorf("there is no program %q", name)
	case info.IsDir():
		return Command{}, fmt.Errorf("%q is a folder, not a program", name)
	}
	return Command{}, fmt.Errorf("%q is not executable: run chmod +x on it, or put its interpreter before it", name)
}

// Start runs the program. Its standard error also goes to log, which must not fail.
func (c Command) Start(log io.Writer) (*Process, error) {
	p := &Process{command: exec.Command(c.path, c.arguments...), turnTime: c.TurnTime}
	// The program has no use for the token of "bot run".
	p.command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "REJEU_TOKEN=") })
	p.command.SysProcAttr = attributes()
	err := p.start(log)
	if errors.Is(err, syscall.ENOEXEC) || errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s cannot be run: a script needs a first line that names its interpreter, such as #!/usr/bin/env python3 (%w)", c.path, err)
	}
	return p, err
}
