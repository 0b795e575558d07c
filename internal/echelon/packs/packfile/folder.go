package packfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// Open gives the shipped pack of that name, or else the pack at that path.
func Open(nameOrPath string) (*pack.Pack, error) {
	if shipped, found := generate.Shipped(nameOrPath); found {
		return shipped, nil
	}
	if _, err := os.Stat(nameOrPath); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("pack %q is neither a folder nor a shipped pack (%s)", nameOrPath, strings.Join(generate.ShippedIDs(), ", "))
	}
	return Read(nameOrPath, "")
}

// Read reads a pack's folder, zip or workbook. The order of day and month may be left empty.
func Read(path string, order sheet.DateOrder) (*pack.Pack, error) {
	p, _, err := Check(path, order)
	return p, err
}

// Check is Read, and also names the sheets that were left out.
func Check(path string, order sheet.DateOrder) (p *pack.Pack, leftOut []string, err error) {
	paths, err := packFiles(path)
	if err != nil {
		return nil, nil, err
	}
	var files []sheet.File
	for _, path := range paths {
		file, err := ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	source := NewSource(files, FolderLimits)
	source.DateOrder = order
	leftOut = source.LeftOut()
	p, err = source.Build()
	if err != nil {
		return nil, leftOut, fmt.Errorf("pack %s: %w", path, err)
	}
	return p, leftOut, nil
}

// ReadFile reads no more of a file than shows it to be past FolderLimits.
func ReadFile(path string) (sheet.File, error) {
	data, err := readAtMost(path, FolderLimits.Bytes+1)
	return sheet.File{Name: filepath.Base(path), Data: data}, err
}

// packFiles lists the files of a folder that are part of a pack. Notes and backups may sit beside
// them, and a table's workbook is read only when it has no text twin.
func packFiles(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, stem := range []string{"pack", "teams", "riders", "races", "routes"} {
		extensions := []string{".csv", ".tsv", ".txt", ".xlsx"}
		if stem == "pack" {
			extensions = []string{".toml", ".xlsx"}
		}
		for _, extension := range extensions {
			if index := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), stem+extension) }); index >= 0 {
				paths = append(paths, filepath.Join(path, entries[index].Name()))
				break
			}
		}
	}
	return paths, nil
}

func readAtMost(path string, most int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(most)))
}

// WriteDir writes a pack's files into a folder, which it creates if need be. Unless told to
// overwrite, it writes nothing where one of them exists with other content.
func WriteDir(p *pack.Pack, dir string, overwrite bool) error {
	files, err := Files(p)
	if err != nil {
		return err
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		switch present, err := readAtMost(path, len(file.Data)+1); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case !overwrite && !slices.Equal(present, file.Data):
			return errExists(path)
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// All are written aside first, so that a full disk leaves the earlier pack whole.
	aside, err := os.MkdirTemp(dir, ".writing-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(aside, file.Name), file.Data, 0o644); err != nil {
			return err
		}
	}
	if err := dropRoutes(p, dir, overwrite); err != nil {
		return err
	}
	for _, file := range files {
		if err := os.Rename(filepath.Join(aside, file.Name), filepath.Join(dir, file.Name)); err != nil {
			return err
		}
	}
	return nil
}

// WouldReplace reports whether the file is one of the tables that writing a pack to the folder replaces.
func WouldReplace(dir, file string) bool {
	info, err := os.Stat(file)
	paths, _ := packFiles(dir) // The folder may not exist yet.
	return err == nil && slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(info, other) && strings.EqualFold(filepath.Ext(path), ".csv")
	})
}

// dropRoutes keeps the routes of an earlier pack from being read as part of one that has none.
func dropRoutes(p *pack.Pack, dir string, overwrite bool) error {
	path := filepath.Join(dir, string(Routes)+".csv")
	data, _ := readAtMost(path, FolderLimits.Bytes) // There is usually no such file.
	parts := NewSource([]sheet.File{{Name: filepath.Base(path), Data: data}}, FolderLimits).Sheets
	switch {
	case len(p.Routes) > 0 || len(parts) == 0 || parts[0].Table != Routes:
		return nil
	case !overwrite:
		return errExists(path)
	default:
		return os.Remove(path)
	}
}

func errExists(path string) error {
	return fmt.Errorf("%s already exists: choose another folder, or overwrite it with --force", path)
}
