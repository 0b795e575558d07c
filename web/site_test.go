package web

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
)

func TestEveryTemplateParses(t *testing.T) {
	for page, parse := range embeddedSite(t).pages {
		if _, err := parse(); page.in == English && err != nil {
			t.Error(err)
		}
	}
}

func TestSourcesKeepToThePolicy(t *testing.T) {
	icons := must.Get(fs.ReadFile(embedded, "src/ui/icons.svg"))
	forbidden := map[string]*regexp.Regexp{
		".html": regexp.MustCompile(` (style|on[a-z]+)="|<style|<script>`),
		".ts":   regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|navigator\.clipboard|crypto\.(subtle|randomUUID)`),
	}
	iconUse := regexp.MustCompile(`\bicon[( ]"(\w+)"`)
	eachSource(t, func(file, content string) {
		if pattern := forbidden[path.Ext(file)]; pattern != nil && pattern.MatchString(content) {
			t.Errorf("%s: %q makes markup from text, breaks the content policy or needs HTTPS", file, pattern.FindString(content))
		}
		for _, use := range iconUse.FindAllStringSubmatch(content, -1) {
			if !strings.Contains(string(icons), `id="`+use[1]+`"`) {
				t.Errorf("%s uses the unknown icon %s", file, use[1])
			}
		}
	}, "web/src")
}

func TestScriptsAndStylesAgreeOnSideColours(t *testing.T) {
	script, _ := os.ReadFile("src/ui/sides.ts")
	styles, _ := os.ReadFile("src/ui/tints.css")
	colours := func(pattern string, content []byte) (found string) {
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(content, -1) {
			found += string(match[1])
		}
		return found
	}
	inScript, inStyles := colours(`"(#\w{6})"`, script), colours(`--side: (#\w{6})`, styles)
	if inScript != inStyles || strings.Count(inScript, "#") != 8 {
		t.Errorf("sides.ts has %s, and tints.css %s", inScript, inStyles)
	}
}

func TestWatchFollowsTheSources(t *testing.T) {
	sources := fstest.MapFS{
		"ui/icons.svg": {}, "ui/logo.svg": {},
		"ui/_layout.html":    {Data: []byte(`{{define "layout"}}{{assets.Scripts}} {{template "content" .}}{{end}}`)},
		"shop/stall.html":    {Data: []byte(`{{.Data}}`)},
		"shop/stall.page.ts": {},
	}
	source := Watch(sources)
	render := func(script string) (string, error) {
		sources["shop/stall.page.ts"] = &fstest.MapFile{Data: []byte(script), ModTime: time.Now()}
		site, err := source()
		var page strings.Builder
		if err == nil {
			err = site.Render(&page, "shop/stall", View{Lang: English, Data: "<b>"})
		}
		return page.String(), err
	}
	first, err := render("alert(1)")
	if err != nil || !strings.Contains(first, "/assets/stall.page-") || !strings.HasSuffix(first, "&lt;b&gt;") {
		t.Fatalf("got %q, %v", first, err)
	}
	if _, err := render("alert("); err == nil || !strings.Contains(err.Error(), "shop/stall.page.ts:1") {
		t.Errorf("a broken script gave %v", err)
	}
	if second, err := render("alert(22)"); err != nil || second == first {
		t.Errorf("a changed script kept its address: %q, %v", second, err)
	}
}
