package bus

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strings"

	"github.com/nats-io/nats.go"
)

const (
	// The first line of the file is a receipt of this name, whose epoch is the version. It thus has a checksum too.
	fileMark, fileVersion = "~rejeu-receipts", 1
	// spareLines is how many outdated lines the file may hold, beyond one for each receipt.
	spareLines  = 20000
	queueLength = 16384
)

// keeper holds the highest receipt of each match, and answers for them.
type keeper struct {
	// path is empty if they are kept in memory alone.
	path string
	log  *slog.Logger

	messages      chan *nats.Msg
	subscription  *nats.Subscription
	closing, done chan struct{}

	// The rest belongs to the goroutine of run.
	highest map[string]Position
	// file is nil when it must be written anew.
	file        *os.File
	lines, size int
	failing     bool
}

// keepReceipts reads the file of receipts, if there is one, and starts to answer.
func keepReceipts(conn *nats.Conn, path string, log *slog.Logger) (*keeper, error) {
	k := &keeper{
		path: path, log: log, highest: map[string]Position{},
		messages: make(chan *nats.Msg, queueLength), closing: make(chan struct{}), done: make(chan struct{}),
	}
	if err := k.load(); err != nil {
		return nil, err
	}
	var err error
	if k.subscription, err = conn.ChanSubscribe("receipt.*", k.messages); err != nil {
		return nil, err
	}
	go k.run()
	return k, nil
}

// Close stops answering.
func (k *keeper) Close() {
	_ = k.subscription.Unsubscribe() // It fails only if the connection is already closed.
	close(k.closing)
	<-k.done
	k.closeFile()
}

func (k *keeper) load() error {
	content, err := os.ReadFile(k.path)
	if k.path == "" || errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	unreadable := 0
	for line := range strings.Lines(string(content)) {
		switch read, ok := parseReceipt(line); {
		case !ok:
			unreadable++
		case read.match != fileMark:
			k.take(read)
		case read.Epoch > fileVersion:
			return fmt.Errorf("%s has the format %d, and this program reads up to %d: upgrade rejeu", k.path, read.Epoch, fileVersion)
		}
	}
	if unreadable > 0 {
		k.log.Warn("some receipts are damaged: the others are used", "file", k.path, "lines", unreadable)
	}
	return nil
}

func (k *keeper) take(r receipt) {
	switch {
	case r.Position == Position{}:
		delete(k.highest, r.match)
	case k.highest[r.match].Before(r.Position):
		k.highest[r.match] = r.Position
	}
}

// takeAll reports whether the text was receipts and nothing else.
func (k *keeper) takeAll(text string) (ok bool) {
	for line := range strings.Lines(text) {
		var noted receipt
		if noted, ok = parseReceipt(line); !ok {
			break
		}
		k.take(noted)
	}
	return ok
}

func (k *keeper) run() {
	defer close(k.done)
	for {
		select {
		case first := <-k.messages:
			k.answer(first)
		case <-k.closing:
			return
		}
	}
}

// answer deals with all that waits, so that one sync serves every match. A reply that is lost is asked again.
func (k *keeper) answer(first *nats.Msg) {
	waiting := []*nats.Msg{first}
	for range len(k.messages) {
		waiting = append(waiting, <-k.messages)
	}
	var notes []*nats.Msg
	var lines []byte
	for _, message := range waiting {
		text := string(message.Data)
		if message.Subject == askSubject {
			_ = message.Respond(receipt{text, k.highest[text]}.line())
		} else if k.takeAll(text) {
			notes, lines = append(notes, message), append(lines, text...)
		}
	}
	if len(notes) == 0 || k.path == "" {
		return
	}
	err := k.store(lines, bytes.Count(lines, []byte("\n")))
	if err != nil && !k.failing {
		k.log.Error("the journal's receipts cannot be written", "error", err)
	}
	k.failing = err != nil
	if k.failing {
		k.closeFile()
		return
	}
	for _, note := range notes {
		_ = note.Respond(nil)
	}
}

func (k *keeper) store(lines []byte, count int) error {
	k.lines += count
	if !k.fileIsWhole() || k.lines > 2*len(k.highest)+spareLines {
		return k.rewrite()
	}
	k.size += len(lines)
	if _, err := k.file.Write(lines); err != nil {
		return err
	}
	return k.file.Sync()
}

// fileIsWhole is false once someone has deleted, replaced or cut the file that is open.
func (k *keeper) fileIsWhole() bool {
	open, _ := k.file.Stat() // Without a file, nothing is the same as it.
	named, err := os.Stat(k.path)
	return err == nil && os.SameFile(open, named) && named.Size() == int64(k.size)
}

func (k *keeper) rewrite() (err error) {
	k.closeFile()
	content := receipt{fileMark, Position{Epoch: fileVersion}}.line()
	for match, position := range k.highest {
		content = append(content, receipt{match, position}.line()...)
	}
	if err := replaceFile(k.path, content); err != nil {
		return err
	}
	k.lines, k.size = len(k.highest), len(content)
	k.file, err = os.OpenFile(k.path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

func (k *keeper) closeFile() {
	_ = k.file.Close() // All that it holds is synced, and a nil file only gives an error.
	k.file = nil
}
