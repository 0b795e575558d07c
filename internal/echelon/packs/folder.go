package packs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
)

// offerFolder reads the folder's packs: its subfolders, zips and workbooks, or itself if it holds a pack.toml.
func (c *Catalogue) offerFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var paths []string
	for _, entry := range entries {
		path, extension := filepath.Join(folder, entry.Name()), strings.ToLower(filepath.Ext(entry.Name()))
		// Stat, unlike the entry, follows a link to a folder.
		info, err := os.Stat(path)
		hidden := strings.IndexAny(entry.Name(), "._~") == 0
		if err == nil && !hidden && (info.IsDir() || extension == ".zip" || extension == ".xlsx") {
			paths = append(paths, path)
		}
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), "pack.toml") }) {
		paths = []string{folder}
	}
	var faults []error
	for _, path := range paths {
		p, err := packfile.Read(path, "")
		if err != nil {
			faults = append(faults, err)
			continue
		}
		c.offer(c.freeKey(Slug(p.ID), Slug(filepath.Base(path))), p, Hosted)
	}
	return errors.Join(faults...)
}

// freeKey falls back on the folder's name, since an edited export often keeps the id of its original.
func (c *Catalogue) freeKey(id, folder string) string {
	key := id
	for attempt := 1; c.common[key] != nil; attempt++ {
		key = folder
		if attempt > 1 {
			key = fmt.Sprintf("%s-%d", folder, attempt)
		}
	}
	return key
}

var notInSlug = regexp.MustCompile(`[^a-z0-9_]+`)

// Slug makes a name safe in a URL or as a file's name.
func Slug(name string) string {
	const longest = 48
	slug := notInSlug.ReplaceAllString(strings.ToLower(name), "-")
	return cmp.Or(strings.Trim(slug[:min(len(slug), longest)], "-"), "pack")
}
