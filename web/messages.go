package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"path"
	"reflect"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Language is a language that the site speaks.
type Language string

// The site's languages.
const (
	English Language = "en"
	French  Language = "fr"
)

var (
	languages = []Language{English, French}
	matcher   = language.NewMatcher([]language.Tag{language.English, language.French})
)

// ChooseLanguage takes preferences, strongest first, each a tag or an Accept-Language header.
func ChooseLanguage(preferences ...string) Language {
	_, index := language.MatchStrings(matcher, preferences...)
	return languages[index]
}

// Number writes a number as the language does, with at most two decimals.
func (l Language) Number(value any) string {
	return message.NewPrinter(language.Make(string(l))).Sprint(number.Decimal(value, number.MaxFractionDigits(2)))
}

func (l Language) pluralForm(count float64) string {
	count = math.Abs(count)
	if count == 1 || (l == French && count < 2) {
		return "one"
	}
	return "other"
}

// Messages holds every text, by language and key.
type Messages map[Language]map[string]string

// Has reports whether a key has a text.
func (m Messages) Has(key string) bool {
	return m[English][key] != "" || m[English][key+".other"] != ""
}

// T gives a text with its {placeholders} filled from name, value, name, value… A "count" chooses
// between key.one and key.other. A missing text shows as its key.
func (m Messages) T(in Language, key string, pairs ...any) string {
	text, found := m[in][key]
	var replacements []string
	for i := 0; i+1 < len(pairs); i += 2 {
		name, value := fmt.Sprint(pairs[i]), reflect.ValueOf(pairs[i+1])
		shown := fmt.Sprint(pairs[i+1])
		if value.CanFloat() || (name == "count" && (value.CanInt() || value.CanUint())) {
			amount := value.Convert(reflect.TypeFor[float64]()).Float()
			shown = in.Number(amount)
			if name == "count" && !found {
				text, found = m[in][key+"."+in.pluralForm(amount)]
			}
		}
		replacements = append(replacements, "{"+name+"}", shown)
	}
	if !found {
		return key
	}
	return strings.NewReplacer(replacements...).Replace(text)
}

// translate merges the translation files of all folders, for templates and for scripts.
func (s *Site) translate(sources fs.FS, files []string) error {
	s.Messages = Messages{}
	for _, in := range languages {
		texts := map[string]string{}
		for _, file := range files {
			if !isTranslation(file, in) {
				continue
			}
			content, err := fs.ReadFile(sources, file)
			if err != nil {
				return err
			}
			if err := json.Unmarshal(content, &texts); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		encoded, err := json.Marshal(texts)
		if err != nil {
			return err
		}
		s.Messages[in] = texts
		s.bundles[string(in)] = &bundle{Address: s.publish(string(in)+".js", append([]byte("globalThis.messages="), encoded...))}
	}
	return nil
}

func isTranslation(file string, in Language) bool {
	return strings.HasSuffix("."+path.Base(file), "."+string(in)+".json")
}
