package web

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

func embeddedSite(t *testing.T) *Site {
	t.Helper()
	return must.Get(Embedded())
}

// eachSource visits the project's files under these folders, tests apart.
func eachSource(t *testing.T, visit func(file, content string), folders ...string) {
	t.Helper()
	project := os.DirFS("..")
	for _, folder := range folders {
		err := fs.WalkDir(project, folder, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(file, "_test.go") || strings.Contains(file, "/testdata/") {
				return err
			}
			content, err := fs.ReadFile(project, file)
			visit(file, string(content))
			return err
		})
		must.Succeed(t, err)
	}
}

func placeholders(text string) []string {
	names := regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1)
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEnglishAndFrenchMatch(t *testing.T) {
	messages := embeddedSite(t).Messages
	for in, other := range map[Language]Language{English: French, French: English} {
		for key, text := range messages[in] {
			if twin := messages[other][key]; twin == "" {
				t.Errorf("%s has no text in %s", key, other)
			} else if in == English && !slices.Equal(placeholders(text), placeholders(twin)) {
				t.Errorf("%s: the placeholders of %q and %q differ", key, text, twin)
			}
			if stem, singular := strings.CutSuffix(key, ".one"); singular && messages[in][stem+".other"] == "" {
				t.Errorf("%s has no plural in %s", stem, in)
			}
		}
	}
}

func TestNoKeyIsDefinedTwice(t *testing.T) {
	homes := map[string]string{}
	eachSource(t, func(file, content string) {
		if !isTranslation(file, English) {
			return
		}
		var texts map[string]string
		must.Succeed(t, json.Unmarshal([]byte(content), &texts))
		for key := range texts {
			if homes[key] != "" {
				t.Errorf("%s is in both %s and %s", key, homes[key], file)
			}
			homes[key] = file
		}
	}, "web/src")
}

// A use names a whole key, or the start of one that the code completes.
var keyUses = map[string][]struct {
	pattern *regexp.Regexp
	prefix  string
}{
	".html": {{regexp.MustCompile(`[{( ]t (?:\(print )?"([\w.]+)"`), ""}},
	".ts":   {{regexp.MustCompile("\\bt\\(\\s*[\"`]([\\w]+\\.[\\w.]*)(?:[\"`]|(\\$))"), ""}},
	".go": {
		{regexp.MustCompile(`\.T\("([\w.]+)"`), ""},
		{regexp.MustCompile(`fault\.\w+\((?:http\.\w+, )?"(\w+)"`), "error."},
	},
}

func TestEveryKeyInUseHasAText(t *testing.T) {
	messages, uses := embeddedSite(t).Messages, 0
	startsAKey := func(start string) bool {
		for key := range messages[English] {
			if strings.HasPrefix(key, start) {
				return true
			}
		}
		return false
	}
	eachSource(t, func(file, content string) {
		for _, use := range keyUses[path.Ext(file)] {
			for _, match := range use.pattern.FindAllStringSubmatch(content, -1) {
				uses++
				key := use.prefix + match[1]
				isStart := strings.HasSuffix(key, ".") || strings.HasSuffix(match[0], "$") || strings.Contains(match[0], "(print")
				if !messages.Has(key) && (!isStart || !startsAKey(key)) {
					t.Errorf("%s uses %s, which has no text", file, key)
				}
			}
		}
	}, "web/src", "internal")
	if uses < 100 {
		t.Errorf("only %d uses were found: the patterns are out of date", uses)
	}
}

func TestTextsAreFilledByEachLanguagesRules(t *testing.T) {
	texts := map[string]string{"tiles.one": "{count} tile", "tiles.other": "{count} tiles", "hello": "{name} in {year}"}
	messages := Messages{English: texts, French: texts}
	for want, got := range map[string]string{
		"0 tiles":        messages.T(English, "tiles", "count", 0),
		"0 tile":         messages.T(French, "tiles", "count", 0),
		"1,5 tile":       messages.T(French, "tiles", "count", 1.5),
		"1,200 tiles":    messages.T(English, "tiles", "count", 1200),
		"{year} in 2030": messages.T(English, "hello", "name", "{year}", "year", 2030),
		"missing":        messages.T(English, "missing"),
		"fr en en": strings.Join([]string{
			string(ChooseLanguage("", "de-CH, fr-CA;q=0.8, en;q=0.5")), string(ChooseLanguage("en", "fr")), string(ChooseLanguage("?", "ja")),
		}, " "),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
