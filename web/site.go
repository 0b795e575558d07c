// Package web turns the sources of the browser client into pages and assets, at start-up.
//
// Files under src are found by their names:
//
//	name.html       a page's template
//	name.page.ts    that page's script
//	*.css           styles for the pages of the same folder
//	_name.html      templates that any page can use
//	*.global.ts     a script for every page, and *.global.css its styles
//	en.json fr.json translations
package web

import (
	"embed"
	"fmt"
	"io/fs"
	"runtime/debug"
	"sync"
)

//go:embed all:src
var embedded embed.FS

// Site is the built client. It is safe for concurrent use.
type Site struct {
	Messages Messages
	assets   map[string]*asset // by address
	bundles  map[string]*bundle
	pages    map[pageKey]func() (*pageTemplate, error)
}

// Source gives the site as it is now.
type Source func() (*Site, error)

// Embedded gives the site that is compiled into the program, built once.
var Embedded Source = sync.OnceValues(func() (*Site, error) {
	sources, err := fs.Sub(embedded, "src")
	if err != nil {
		return nil, err
	}
	defer debug.FreeOSMemory() // bundling takes far more memory than serving
	return build(sources)
})

// Watch gives the site made of a folder's sources, built again whenever they have changed.
func Watch(sources fs.FS) Source {
	var (
		mutex sync.Mutex
		built string
		site  *Site
	)
	return func() (*Site, error) {
		mutex.Lock()
		defer mutex.Unlock()
		state, err := fingerprint(sources)
		if err != nil || (site != nil && state == built) {
			return site, err
		}
		built = state
		site, err = build(sources)
		return site, err
	}
}

func fingerprint(sources fs.FS) (string, error) {
	files, err := listFiles(sources)
	if err != nil {
		return "", err
	}
	var state []byte
	for _, file := range files {
		info, err := fs.Stat(sources, file)
		if err != nil {
			return "", err
		}
		state = fmt.Appendln(state, file, info.Size(), info.ModTime())
	}
	return string(state), nil
}

func build(sources fs.FS) (*Site, error) {
	files, err := listFiles(sources)
	if err != nil {
		return nil, err
	}
	site := &Site{assets: map[string]*asset{}, bundles: map[string]*bundle{}}
	for _, step := range []func(fs.FS, []string) error{site.translate, site.bundle, site.preparePages} {
		if err := step(sources, files); err != nil {
			return nil, fmt.Errorf("web: %w", err)
		}
	}
	return site, nil
}

func listFiles(sources fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, name)
		}
		return err
	})
	return files, err
}
