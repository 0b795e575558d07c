package node

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	lateness, appends, takeovers prometheus.Histogram
	orders, fenced, crashes      prometheus.Counter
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
