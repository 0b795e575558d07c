package web

import (
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// View is what a page's template sees as its dot.
type View struct {
	Lang Language
	// Path is the page's address, which navigation marks as current.
	Path  string
	Title string
	User  any
	// Announcement is nil, or has an ID and a Text.
	Announcement any
	// Data is for the template, and Boot for the page's script.
	Data, Boot any
	// Bare leaves out the navigation and the footer.
	Bare bool
}

// Under reports whether the page lies at or under one of these addresses.
func (v View) Under(addresses ...string) bool {
	return slices.ContainsFunc(addresses, func(address string) bool {
		return v.Path == address || strings.HasPrefix(v.Path, address+"/")
	})
}

type pageKey struct {
	name string
	in   Language
}

type pageTemplate = template.Template

// pageAssets are the addresses that the layout links to.
type pageAssets struct {
	Styles, Scripts, Preloads []string
	Icons, Logo               string
}

// Render writes a page, named by its template's path without ".html".
func (s *Site) Render(w io.Writer, name string, view View) error {
	parse, found := s.pages[pageKey{name, view.Lang}]
	if !found {
		return fmt.Errorf("web: there is no page %q", name)
	}
	page, err := parse()
	if err != nil {
		return err
	}
	return page.ExecuteTemplate(w, "layout", view)
}

// preparePages leaves the parsing of each page to its first visit.
func (s *Site) preparePages(sources fs.FS, files []string) error {
	icons, iconsErr := fs.ReadFile(sources, designSystem+"icons.svg")
	logo, logoErr := fs.ReadFile(sources, designSystem+"logo.svg")
	if err := errors.Join(iconsErr, logoErr); err != nil {
		return err
	}
	pictures := pageAssets{Icons: s.publish("icons.svg", icons), Logo: s.publish("logo.svg", logo)}

	var partials, names []string
	for _, file := range files {
		if name, isTemplate := strings.CutSuffix(file, ".html"); isTemplate && path.Base(file)[0] == '_' {
			partials = append(partials, file)
		} else if isTemplate {
			names = append(names, name)
		}
	}
	s.pages = map[pageKey]func() (*pageTemplate, error){}
	for _, name := range names {
		for _, in := range languages {
			s.pages[pageKey{name, in}] = sync.OnceValues(func() (*pageTemplate, error) {
				return parsePage(sources, name+".html", partials, s.functions(in, s.assetsOf(name, in, pictures)))
			})
		}
	}
	return nil
}

func parsePage(sources fs.FS, file string, partials []string, functions template.FuncMap) (*pageTemplate, error) {
	content, err := fs.ReadFile(sources, file)
	if err != nil {
		return nil, err
	}
	page, err := template.New("content").Funcs(functions).ParseFS(sources, partials...)
	if err == nil {
		page, err = page.Parse(string(content))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return page, nil
}

func (s *Site) assetsOf(page string, in Language, assets pageAssets) pageAssets {
	for _, entry := range []string{globalStyles, path.Join(path.Dir(page), folderStyles)} {
		if styles, found := s.bundles[entry]; found {
			assets.Styles = append(assets.Styles, styles.Address)
		}
	}
	for _, entry := range []string{string(in), globalScript, page + ".page.ts"} {
		if script, found := s.bundles[entry]; found {
			assets.Scripts = append(assets.Scripts, script.Address)
			assets.Preloads = append(assets.Preloads, script.Imports...)
		}
	}
	slices.Sort(assets.Preloads)
	assets.Preloads = slices.Compact(assets.Preloads)
	return assets
}

// functions are what templates can call. What goes into their markup is escaped, or is a date.
func (s *Site) functions(in Language, assets pageAssets) template.FuncMap {
	return template.FuncMap{
		"assets": func() pageAssets { return assets },
		"t":      func(key string, pairs ...any) string { return s.Messages.T(in, key, pairs...) },
		"has":    s.Messages.Has,
		"number": in.Number,
		"add":    func(a, b int) int { return a + b },
		"divide": func(a, b float64) float64 { return a / b },
		"list":   func(items ...any) []any { return items },
		"icon": func(name string) template.HTML {
			return template.HTML(`<svg class="icon" aria-hidden="true"><use href="` + assets.Icons + "#" + template.HTMLEscapeString(name) + `"/></svg>`)
		},
		// A script rewrites the text in the reader's own time zone.
		"when": func(at time.Time) template.HTML {
			return template.HTML(`<time datetime="` + at.UTC().Format(time.RFC3339) + `">` + at.UTC().Format(time.DateOnly) + `</time>`)
		},
	}
}
