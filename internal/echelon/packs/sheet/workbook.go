package sheet

import (
	"archive/zip"
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/rejeu/rejeu/internal/base/plaintext"
)

const (
	maxSheets = 32
	// maxLinks bounds the relationships of one part.
	maxLinks = 4096
)

// workbook reads the few parts of an .xlsx file that hold values, one at a time.
type workbook struct {
	*Archive
	budget    *Budget
	shared    []string
	epoch1904 bool
}

// tab is a sheet as the workbook lists it.
type tab struct{ name, link string }

// Workbook reads the visible sheets of an .xlsx file. Cells hold stored values and not their
// display: a date is a day number, and a formula is its last result.
func (a *Archive) Workbook(budget *Budget) ([]*Sheet, error) {
	sheets, err := (&workbook{Archive: a, budget: budget}).read()
	switch {
	case errors.Is(err, errTooComplex):
		return nil, refusal(a.name, 0, "tooComplex", "")
	case errors.Is(err, errDamaged):
		return nil, refusal(a.name, 0, "damagedWorkbook", "")
	}
	return sheets, err
}

func (w *workbook) read() (sheets []*Sheet, err error) {
	_, byType, err := w.links("")
	if err != nil {
		return nil, err
	}
	main := cmp.Or(byType["officeDocument"], "xl/workbook.xml")
	tabs, err := w.visibleTabs(main)
	if err != nil {
		return nil, err
	}
	byID, byType, err := w.links(main)
	if err != nil {
		return nil, err
	}
	if part := cmp.Or(byType["sharedStrings"], "xl/sharedStrings.xml"); len(w.named(part)) > 0 {
		if err := w.readShared(part); err != nil {
			return nil, err
		}
	}
	for _, tab := range tabs {
		cells := cellReader{workbook: w, sheet: &Sheet{File: w.name + " › " + tab.name, Name: tab.name, Epoch1904: w.epoch1904}}
		if err := w.walk(byID[tab.link], cells.opened, cells.closed); err != nil {
			return nil, err
		}
		sheets = append(sheets, cells.sheet)
	}
	return sheets, nil
}

func (w *workbook) named(part string) (entries []*zip.File) {
	for _, entry := range w.entries {
		if len(entry.Name) == len(part) && strings.EqualFold(slashed(entry.Name), part) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (w *workbook) walk(part string, opened, closed func(*element) error) error {
	entries := w.named(part)
	if len(entries) != 1 {
		return errDamaged
	}
	if err := w.budget.spendEntry(w.name, entries[0]); err != nil {
		return err
	}
	data, err := unzip(entries[0])
	if err != nil {
		return refusal(w.name, 0, "damagedZip", "")
	}
	return walkXML(data, opened, closed)
}

// links gives the parts that a part refers to, or that the file does if the name is empty.
func (w *workbook) links(part string) (byID, byType map[string]string, err error) {
	byID, byType = map[string]string{}, map[string]string{}
	folder, file := path.Split(part)
	list, count := folder+"_rels/"+file+".rels", 0
	if len(w.named(list)) == 0 {
		return byID, byType, nil
	}
	return byID, byType, w.walk(list, func(e *element) error {
		if !e.is("Relationship") {
			return nil
		}
		const longestPath = 4096
		target := slashed(string(e.attribute("Target")))
		count++
		if count > maxLinks || len(folder)+len(target) > longestPath {
			return errTooComplex
		}
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		target = strings.TrimPrefix(target, "/")
		byID[string(e.attribute("Id"))], byType[path.Base(string(e.attribute("Type")))] = target, target
		return nil
	}, nil)
}

func (w *workbook) visibleTabs(main string) (tabs []tab, err error) {
	count := 0
	err = w.walk(main, func(e *element) error {
		switch {
		case e.is("workbookPr") && e.isIn("workbook"):
			said := string(e.attribute("date1904"))
			w.epoch1904 = said == "1" || strings.EqualFold(said, "true")
		case e.is("sheet") && e.isIn("sheets"):
			count++
			if count > maxSheets {
				return refusal(w.name, 0, "tooManyFiles", maxSheets)
			}
			if state := string(e.attribute("state")); state == "" || state == "visible" {
				tabs = append(tabs, tab{plaintext.Shorten(string(e.attribute("name"))), string(e.attribute("id"))})
			}
		}
		return nil
	}, nil)
	return tabs, err
}
