package localcluster

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// Process is one "rejeu serve". It can be ended and started again, with the same flags and folder.
type Process struct {
	Name string
	// Folder is its --data.
	Folder string
	// Link is nil unless the cluster is cuttable.
	Link *Link

	program                string
	arguments, environment []string
	log                    io.Writer
	// processor is the rank of the only one that it may use, or nil.
	processor *int

	mutex sync.Mutex
	run   *run
}

// run is one life of a process.
type run struct {
	process *os.Process
	url     string
	// exited closes once err is set.
	exited chan struct{}
	err    error
}

// Start returns once the process listens.
func (p *Process) Start(ctx context.Context) error {
	command := exec.Command(p.program, p.arguments...) // It outlives this call, until Stop or Kill.
	// Settings meant for another server of this user's must not reach the cluster.
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "REJEU_") })
	command.Env, command.SysProcAttr = slices.Concat(inherited, p.environment), childAttributes()
	output, writer := io.Pipe()
	command.Stdout, command.Stderr = writer, writer
	start := command.Start
	if p.processor != nil {
		command.Env = append(command.Env, "GOMAXPROCS=1")
		start = func() error { return startPinned(command, *p.processor) }
	}
	if err := start(); err != nil {
		return fmt.Errorf("starting %s: %w", p.Name, err)
	}
	started := &run{process: command.Process, exited: make(chan struct{})}
	listening, lastLine := make(chan string, 1), make(chan string, 1)
	go func() { lastLine <- p.copyLog(output, listening) }()
	go func() {
		err := command.Wait()
		_ = writer.Close() // A pipe always closes.
		if last := <-lastLine; err != nil {
			started.err = fmt.Errorf("%s: %w: %s", p.Name, err, last)
		}
		close(started.exited)
	}()
	select {
	case started.url = <-listening:
	case <-started.exited:
		return fmt.Errorf("a process did not start: %w", started.err)
	case <-ctx.Done():
		started.kill()
		return ctx.Err()
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.run = started
	return nil
}

func (p *Process) copyLog(output io.Reader, listening chan<- string) (last string) {
	for lines := bufio.NewReader(output); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return strings.TrimSpace(last)
		}
		if url, found := strings.CutPrefix(line, "listening on "); found {
			listening <- strings.TrimSpace(url)
			continue
		}
		last = line
		fmt.Fprintf(p.log, "%-6s %s", p.Name, line)
	}
}

func (p *Process) current() *run {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.run
}

// URL is where the process last listened.
func (p *Process) URL() string { return p.current().url }

// ID is the system's number for the process.
func (p *Process) ID() int { return p.current().process.Pid }

// Kill is kill -9. It returns once the process is gone.
func (p *Process) Kill() {
	if running := p.current(); running != nil {
		running.kill()
	}
}

func (r *run) kill() {
	_ = r.process.Kill() // It may have ended already.
	<-r.exited
}

// Stop asks the process to drain and end, and waits for it. It does nothing to one that has ended.
func (p *Process) Stop() error {
	running := p.current()
	if running.process.Signal(syscall.SIGTERM) != nil {
		running.kill()
		return nil
	}
	<-running.exited
	return running.err
}

// Freeze suspends the process, as a long pause of its machine would.
func (p *Process) Freeze() error { return suspend(p.current().process, true) }

// Wake ends a Freeze.
func (p *Process) Wake() error { return suspend(p.current().process, false) }

// lineWriter keeps the lines of several processes whole.
type lineWriter struct {
	mutex sync.Mutex
	to    io.Writer
}

func (w *lineWriter) Write(line []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.to.Write(line)
}
