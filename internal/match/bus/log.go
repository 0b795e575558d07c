package bus

import (
	"fmt"
	"log/slog"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/internal/base/parallel"
)

// serverLog passes on what NATS has to say, except its routine.
type serverLog struct {
	log     *slog.Logger
	fatal   chan string
	onError func()
	// A peer that is down is reported once for each connection of a pool, and again at each attempt.
	unreachable rate.Sometimes
}

func newServerLog(log *slog.Logger, onError func()) *serverLog {
	return &serverLog{log: log, fatal: make(chan string, 1), onError: onError, unreachable: rate.Sometimes{Interval: time.Minute}}
}

func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}

func (l *serverLog) Warnf(format string, values ...any) {
	l.log.Warn("nats", "says", fmt.Sprintf(format, values...))
}

func (l *serverLog) Errorf(format string, values ...any) {
	if strings.HasPrefix(format, "Error trying to connect to route") {
		l.unreachable.Do(func() { l.Warnf(format, values...) })
		return
	}
	l.Warnf(format, values...)
	l.onError()
}

func (l *serverLog) Fatalf(format string, values ...any) {
	parallel.Offer(l.fatal, fmt.Sprintf(format, values...))
}
