package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rejeu/rejeu/client/lines"
	"github.com/rejeu/rejeu/internal/moat/program"
)

// grace is how long a program has to end by itself, and its output to be read to the end.
const grace = time.Second

// Process is a running program. It implements program.Program.
type Process struct {
	command  *exec.Cmd
	turnTime time.Duration
	input    io.WriteCloser
	output   *os.File
	log      tail
	// started is set once the first turn has been given.
	started bool

	// asked counts the turns that have been given.
	asked   atomic.Int64
	answers chan lines.Answer
	// dismissed is set once it has been given its last line, and may write what it likes.
	dismissed atomic.Bool

	failing sync.Once
	cause   string
	// failed closes once cause is set, and exited once the program has ended and its log is read.
	failed, exited chan struct{}
}

func (p *Process) start(log io.Writer) (err error) {
	// Its own pipe, since Wait would close that of StdoutPipe before the last answer is read.
	output, written, err := os.Pipe()
	if err != nil {
		return err
	}
	defer written.Close()
	p.output, p.command.Stdout = output, written
	p.command.Stderr, p.command.WaitDelay = io.MultiWriter(&p.log, log), grace
	if p.input, err = p.command.StdinPipe(); err == nil {
		err = p.command.Start()
	}
	if err != nil {
		return errors.Join(err, output.Close())
	}
	p.answers, p.failed, p.exited = make(chan lines.Answer, 1), make(chan struct{}), make(chan struct{})
	// The first turn counts from the start, so that a line written too early is judged for what it says.
	p.asked.Store(1)
	read := make(chan struct{})
	go func() {
		defer close(read)
		p.read()
	}()
	go p.wait(read)
	return nil
}

// Ask implements program.Program.
func (p *Process) Ask(ctx context.Context, line []byte) (lines.Answer, error) {
	limit := 2 * p.turnTime
	if p.started {
		limit = p.turnTime
		p.asked.Add(1)
	}
	p.started = true
	var written atomic.Bool
	if limit > 0 {
		defer time.AfterFunc(limit, func() {
			hint := "it has not read its input"
			if written.Load() {
				hint = "it must end its line and flush it"
			}
			p.fail(fmt.Sprintf("gave no answer in %v (%s; --turn-time gives it longer)", limit, hint))
		}).Stop()
	}
	defer context.AfterFunc(ctx, func() { p.fail("was interrupted") })()
	_, _ = p.input.Write(line) // If it cannot be written, the program ends or its time runs out.
	written.Store(true)
	select {
	case answer := <-p.answers:
		return answer, nil
	case <-p.failed:
	}
	<-p.exited
	switch {
	case ctx.Err() != nil:
		return lines.Answer{}, ctx.Err()
	case len(p.answers) > 0: // It answered, and then failed.
		return <-p.answers, nil
	}
	return lines.Answer{}, &program.FaultError{Cause: p.cause, Output: p.log.String()}
}

// Stop implements program.Program. It may be called again.
func (p *Process) Stop(last []byte) {
	p.dismissed.Store(true)
	defer time.AfterFunc(grace, func() { p.fail("did not end") }).Stop()
	if last != nil {
		_, _ = p.input.Write(last) // It need not read it.
	}
	_ = p.input.Close()
	<-p.exited
	<-p.failed
}

// fail ends the program, and all that it started. The first cause is the one that is kept.
func (p *Process) fail(cause string) {
	p.failing.Do(func() {
		p.cause = cause
		select {
		case <-p.exited: // Its number may be another's by now.
		default:
			kill(p.command.Process)
		}
		_, _ = p.input.Close(), p.output.Close()
		close(p.failed)
	})
}

func (p *Process) wait(read <-chan struct{}) {
	_ = p.command.Wait() // ProcessState says how it ended.
	kill(p.command.Process)
	close(p.exited)
	select {
	case <-read:
	case <-time.After(grace):
	}
	p.fail(fmt.Sprintf("ended (%v)", p.command.ProcessState))
}

// read runs apart from Ask, which may be held up writing to a program that only writes.
func (p *Process) read() {
	scanner := bufio.NewScanner(p.output)
	scanner.Buffer(nil, lines.MaxAnswerBytes+1)
	for count := int64(1); scanner.Scan(); count++ {
		if p.dismissed.Load() {
			continue
		}
		answer, err := lines.ParseAnswer(bytes.Clone(scanner.Bytes()))
		switch {
		case err != nil:
			p.fail(fmt.Sprintf("wrote %.200q, which is no answer: %v (its own messages go to standard error)", scanner.Bytes(), err))
			return
		case count > p.asked.Load():
			p.fail(fmt.Sprintf("wrote more than one line for a turn: %.200q", scanner.Bytes()))
			return
		}
		p.answers <- answer
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		p.fail(fmt.Sprintf("wrote a line of over %d KiB", lines.MaxAnswerBytes>>10))
	}
}

// ProcessorTime is what a program that has been stopped used.
func (p *Process) ProcessorTime() time.Duration {
	return p.command.ProcessState.UserTime() + p.command.ProcessState.SystemTime()
}
