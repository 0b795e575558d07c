package web

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/rejeu/rejeu/internal/base/must"
)

func TestTheREADMENamesTheOldestBrowsers(t *testing.T) {
	readme := strings.Join(strings.Fields(string(must.Get(os.ReadFile("../README.md")))), " ")
	names := map[esbuild.EngineName]string{
		esbuild.EngineChrome: "Chrome", esbuild.EngineEdge: "Edge", esbuild.EngineFirefox: "Firefox", esbuild.EngineSafari: "Safari", esbuild.EngineIOS: "iOS",
	}
	for _, browser := range oldestBrowsers {
		if want := names[browser.Name] + " " + browser.Version; !strings.Contains(readme, want) {
			t.Errorf("README.md does not name %s", want)
		}
	}
}

func TestStylesAreBuiltForTheOldestBrowsers(t *testing.T) {
	var styles strings.Builder
	for address, built := range embeddedSite(t).assets {
		if path.Ext(address) == ".css" {
			styles.Write(built.plain)
		}
	}
	if nested := regexp.MustCompile(`[{};]&.{0,40}`).FindString(styles.String()); nested != "" {
		t.Errorf("Safari 16 and Chrome 119 cannot read all nested rules, such as %s", nested)
	}
	for _, prefixed := range []string{"-webkit-user-select:", "-webkit-mask:"} {
		if !strings.Contains(styles.String(), prefixed) {
			t.Errorf("no style has %s", prefixed)
		}
	}
}

// The bundler adds no missing feature. tsconfig.json bounds JavaScript's own; these are the tempting ones of CSS and the DOM.
func TestSourcesUseNothingThatTheOldestBrowsersLack(t *testing.T) {
	tooNew := map[string]*regexp.Regexp{
		".css":  regexp.MustCompile(`@scope|@starting-style|@property|light-dark\(|(rgb|hsl|lch|lab|color)\(from |anchor-name|field-sizing|content-visibility|interpolate-size|:popover-open|:state\(`),
		".ts":   regexp.MustCompile(`AbortSignal\.any|URL\.(parse|canParse)|requestIdleCallback|checkVisibility|startViewTransition|(show|toggle)Popover|moveBefore|requestClose`),
		".html": regexp.MustCompile(` (popover|popovertarget|commandfor)\b`),
	}
	eachSource(t, func(file, content string) {
		if pattern := tooNew[path.Ext(file)]; pattern != nil && pattern.MatchString(content) {
			t.Errorf("%s uses %q, which one of the oldest browsers lacks", file, pattern.FindString(content))
		}
	}, "web/src")
}
