package server

import (
	"net/http"
	"regexp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/rejeu/rejeu/internal/httpd"
)

func (a *App) wireMetrics() {
	liveHeap := collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:bytes$`)}
	a.Metrics = prometheus.NewRegistry()
	a.Metrics.MustRegister(
		collectors.NewGoCollector(collectors.WithGoCollectorRuntimeMetrics(liveHeap)),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	// Metrics tell when people play, which a private server keeps to itself. Nodes and buses know
	// no account, and face no visitor.
	access := httpd.Anonymous
	if a.Config.isHub() && a.Config.admission().Private {
		access = httpd.Admin
	}
	metrics := promhttp.HandlerFor(a.Metrics, promhttp.HandlerOpts{})
	a.Router.Handle(httpd.Route{Pattern: "GET /metrics", Access: access}, func(w http.ResponseWriter, req *httpd.Request) error {
		metrics.ServeHTTP(w, req.Request)
		return nil
	})
}
