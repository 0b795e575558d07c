package process

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/program"
)

// start runs a script that has first started a child, and checks at the end of the test that both are gone.
func start(t *testing.T, script string, turnTime time.Duration) *Process {
	ids := filepath.Join(t.TempDir(), "ids")
	command := must.Get(Find("sh", "-c", "sleep 600 >/dev/null 2>&1 & echo $$ $! >"+ids+"; "+script))
	command.TurnTime = turnTime
	p := must.Get(command.Start(io.Discard))
	var written []byte
	for len(written) == 0 {
		time.Sleep(time.Millisecond)
		written, _ = os.ReadFile(ids)
	}
	t.Cleanup(func() {
		p.Stop(nil)
		for id := range strings.FieldsSeq(string(written)) {
			for deadline := time.Now().Add(20 * time.Second); running(id); time.Sleep(time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("process %s was left behind", id)
				}
			}
		}
	})
	return p
}

func running(id string) bool {
	status, err := os.ReadFile("/proc/" + id + "/stat")
	return err == nil && !strings.Contains(string(status), ") Z ")
}

// longLine is more than a pipe holds, like the first line of a match.
var longLine = []byte(strings.Repeat("x", 70_000) + "\n")

func TestAProgramThatCannotPlayIsEndedAndItsCauseNamed(t *testing.T) {
	for _, c := range []struct {
		name, script, cause, output string
		turnTime                    time.Duration
	}{
		{name: "crash", script: "read l; echo {}; echo 'KeyError: 7' >&2; exit 3", cause: "ended (exit status 3)", output: "KeyError: 7"},
		{name: "signal", script: "kill -9 $$", cause: "signal: killed"},
		{name: "hang without reading", script: "exec sleep 600", cause: "no answer in 100ms (it has not read", turnTime: 50 * time.Millisecond},
		{name: "closed output", script: "exec >&-; cat >/dev/null", cause: "no answer", turnTime: 50 * time.Millisecond},
		{name: "flood of its log", script: "yes >&2", cause: "no answer", turnTime: 50 * time.Millisecond},
		{name: "flood of answers", script: "yes {}", cause: "more than one line"},
		{name: "endless line", script: "cat /dev/zero", cause: "over 1024 KiB"},
		{name: "nonsense", script: `printf '\033[2Jlog' >&2; read l; echo hello; cat`, cause: `wrote "hello"`, output: "[2Jlog"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			p := start(t, c.script, c.turnTime)
			var err error
			for err == nil {
				_, err = p.Ask(t.Context(), longLine)
			}
			fault, _ := errors.AsType[*program.FaultError](err)
			if fault == nil || !strings.Contains(fault.Cause, c.cause) || c.output != "" && fault.Output != c.output || len(fault.Output) > tailBytes {
				t.Errorf("got %#v", err)
			}
		})
	}
}

func TestAProgramThatStaysAfterItsMatchIsEnded(t *testing.T) {
	t.Parallel()
	p := start(t, "trap '' TERM HUP PIPE; read l; echo '[{}]'; while :; do sleep 1; done", 0)
	if answer, err := p.Ask(t.Context(), []byte("\n")); err != nil || len(answer.Orders) != 1 {
		t.Errorf("%+v, %v", answer, err)
	}
	p.Stop(longLine)
}

func TestAnInterruptionIsNoFaultOfTheProgram(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := start(t, "exec sleep 600", 0).Ask(ctx, longLine); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAProgramIsNotGivenTheToken(t *testing.T) {
	t.Setenv("REJEU_TOKEN", "secret")
	answer, err := start(t, `read l; echo "{\"note\":\"$REJEU_TOKEN\"}"; cat`, 0).Ask(t.Context(), []byte("\n"))
	if err != nil || string(answer.Note) != `""` {
		t.Errorf("%s, %v", answer.Note, err)
	}
}

func TestQuotesKeepAWordWhole(t *testing.T) {
	command := must.Get(Parse(`"sh" 'my bots/a.sh'  "" o'clock C:\bots "it's"`))
	if want := []string{"my bots/a.sh", "", "o'clock", `C:\bots`, "it's"}; !slices.Equal(command.arguments, want) {
		t.Errorf("its arguments are %q", command.arguments)
	}
}

func TestAScriptThatCannotStartIsToldWhy(t *testing.T) {
	for script, why := range map[string]string{
		"echo\n": "needs a first line", "#!/bin/sh\r\n": "CRLF", "\ufeff#!/bin/sh\n": "byte order mark", "#!/no/python\n": `"/no/python", is missing`,
	} {
		path := filepath.Join(t.TempDir(), "bot")
		must.Succeed(t, os.WriteFile(path, []byte(script), 0o700))
		if _, err := must.Get(Parse(path)).Start(io.Discard); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%q: got %v", script, err)
		}
	}
}
