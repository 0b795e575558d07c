// Package deploy_test checks the settings of the unit and of the image whose defaults fail a host.
package deploy_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text := must.Get(os.ReadFile(name))
	return string(text)
}

// By default systemd starts a unit five times, 100 ms apart, and then no more.
func TestTheUnitIsRestartedForAsLongAsItFails(t *testing.T) {
	unit, service, _ := strings.Cut(read(t, "rejeu.service"), "[Service]")
	if !strings.Contains(unit, "\nStartLimitIntervalSec=0\n") {
		t.Error("the section [Unit] does not lift the limit on starts")
	}
	if !strings.Contains(service, "\nRestart=always\n") || !strings.Contains(service, "\nRestartSec=") {
		t.Error("the section [Service] does not restart after a pause")
	}
}

// Debian's Podman searches no registry for a short name.
func TestImagesAreNamedWithTheirRegistry(t *testing.T) {
	images := regexp.MustCompile(`(?m)^FROM (\S+)`).FindAllStringSubmatch(read(t, "Containerfile"), -1)
	if len(images) == 0 {
		t.Fatal("there is no image")
	}
	for _, image := range images {
		registry, _, hasPath := strings.Cut(image[1], "/")
		if image[1] != "scratch" && (!hasPath || !strings.Contains(registry, ".")) {
			t.Errorf("%s names no registry", image[1])
		}
	}
}
