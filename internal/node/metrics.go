package node

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// A node is strained, and starts no new match, when too many of its recent ticks began late, whether
// for want of a processor or of the journal. The bar is low, so that those running stay on time.
const (
	lateTick      = 15 * time.Millisecond
	strainPercent = 5
	strainWindow  = time.Second
	// Under this many matches, or ticks in a window, the node's own load is not what makes ticks late.
	strainMatches, strainTicks = 50, 250
)

type metrics struct {
	lateness, appends, takeovers prometheus.Histogram
	orders, fenced, crashes      prometheus.Counter

	ticks, lateTicks atomic.Int64

	mutex       sync.Mutex
	windowStart time.Time
	wasStrained bool
}

func newMetrics(registry prometheus.Registerer, held func() int) *metrics {
	factory := promauto.With(registry)
	histogram := func(name, help string) prometheus.Histogram {
		buckets := []float64{.001, .002, .005, .01, .02, .05, .1, .2, .5, 1, 2, 5}
		return factory.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "rejeu_node_matches", Help: "Matches in this node's memory."},
		func() float64 { return float64(held()) })
	return &metrics{
		lateness:  histogram("rejeu_tick_lateness_seconds", "How long after its time each tick began."),
		appends:   histogram("rejeu_journal_append_seconds", "How long each journal entry took to be stored."),
		takeovers: histogram("rejeu_takeover_seconds", "How long each match took to load and play again."),
		orders:    counter("rejeu_orders_total", "Orders that people have given."),
		fenced:    counter("rejeu_fenced_total", "Matches that this node learnt it had lost."),
		crashes:   counter("rejeu_match_crashes_total", "Matches stopped by a panic or a damaged journal."),
	}
}

func (m *metrics) tick(late time.Duration) {
	m.lateness.Observe(late.Seconds())
	m.ticks.Add(1)
	if late > lateTick {
		m.lateTicks.Add(1)
	}
}

func (m *metrics) strained() bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if now := time.Now(); now.Sub(m.windowStart) >= strainWindow {
		ticks, late := m.ticks.Swap(0), m.lateTicks.Swap(0)
		m.windowStart, m.wasStrained = now, ticks >= strainTicks && late*100 > ticks*strainPercent
	}
	return m.wasStrained
}
