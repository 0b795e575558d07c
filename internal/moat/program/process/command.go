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
	"regexp"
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

// word is in quotes, or has no space. A backslash is no escape, since the paths of Windows have them.
var word = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

// Parse takes the path of a program, or else a program and its arguments as words.
func Parse(text string) (Command, error) {
	if _, err := os.Stat(text); err == nil {
		return Find(text)
	}
	var words []string
	for _, groups := range word.FindAllStringSubmatch(text, -1) {
		words = append(words, strings.Join(groups[1:], ""))
	}
	return Find(words...)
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
		return nil, fmt.Errorf("%s cannot be run: %s (%w)", c.path, whyNoScript(c.path), err)
	}
	return p, err
}

func whyNoScript(path string) string {
	script, _ := os.ReadFile(path) // One that cannot be read has no first line.
	switch first, _, _ := strings.Cut(string(script), "\n"); {
	case strings.HasPrefix(first, "\ufeff#!"):
		return "it starts with a byte order mark; save it without one"
	case !strings.HasPrefix(first, "#!"):
		return "a script needs a first line that names its interpreter, such as #!/usr/bin/env python3"
	case strings.HasSuffix(first, "\r"):
		return "its lines end with CRLF; save it with LF"
	default:
		return fmt.Sprintf("its interpreter, %.200q, is missing", first[2:])
	}
}
