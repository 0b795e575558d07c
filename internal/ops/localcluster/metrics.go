package localcluster

import (
	"bufio"
	"context"
	"net/http"
	"strconv"
	"strings"
)

// Metrics reads the process's metrics, by name and labels as /metrics spells them.
func (p *Process) Metrics(ctx context.Context) (map[string]float64, error) {
	response, err := p.get(ctx, "/metrics")
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	found, lines := map[string]float64{}, bufio.NewScanner(response.Body)
	for lines.Scan() {
		name, text, _ := strings.Cut(lines.Text(), " ")
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			found[name] = value
		}
	}
	return found, lines.Err()
}

// Healthy asks the process's /healthz.
func (p *Process) Healthy(ctx context.Context) bool {
	response, err := p.get(ctx, "/healthz")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func (p *Process) get(ctx context.Context, path string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.URL()+path, nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(request)
}
