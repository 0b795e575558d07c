package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Bounds on a workbook's XML. A few zipped kilobytes past any of them can cost gigabytes to load.
const (
	maxDepth        = 32
	maxTagBytes     = 128 << 10
	maxHeldElements = 200_000 // other than rows and cells, which alone are streamed
	maxCellElements = 200
)

// inspector goes through a workbook's XML before the library does. The library does not bound what
// it allocates, and does not report a sheet that stops short, which would be a partial import.
type inspector struct {
	held, cells int
	// By the index of a shared string: its size, and the number of cells that will each get a copy.
	sizes, uses map[int]uint64

	// The rest is about the part being read.
	open         []string
	shared       int
	sharedSize   uint64
	cellDepth    int
	cellElements int
	cellIsShared bool
	value        []byte
}

func inspect(file string, parts []File, budget *Budget) error {
	in := inspector{sizes: map[int]uint64{}, uses: map[int]uint64{}}
	for _, part := range parts {
		if code := in.read(part.Data, budget.mostCells); code != "" {
			return refusal(file, 0, code, budget.mostCells)
		}
	}
	var copies uint64
	for index, uses := range in.uses {
		copies += uses * in.sizes[index]
	}
	if copies > uint64(budget.BytesLeft()) {
		return budget.SpendBytes(file, copies)
	}
	return nil
}

func (in *inspector) read(part []byte, mostCells int) (code string) {
	// An attribute's value cannot hold "<", so this bounds the attributes of one tag.
	for tag := range bytes.SplitSeq(part, []byte("<")) {
		if len(tag) > maxTagBytes {
			return "tooComplex"
		}
	}
	// Counting is far quicker than parsing, and settles the usual case.
	if bytes.Count(part, []byte("<c "))+bytes.Count(part, []byte("<c>"))+bytes.Count(part, []byte("<c/")) > mostCells {
		return "tooManyCells"
	}
	in.shared = -1
	for decoder := xml.NewDecoder(bytes.NewReader(part)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return ""
		} else if err != nil {
			return "damagedWorkbook"
		}
		switch token := token.(type) {
		case xml.StartElement:
			in.start(token)
		case xml.EndElement:
			in.end()
		case xml.CharData:
			in.text(token)
		}
		if in.cells > mostCells {
			return "tooManyCells"
		} else if len(in.open) > maxDepth || in.held > maxHeldElements || in.cellElements > maxCellElements {
			return "tooComplex"
		}
	}
}

func (in *inspector) start(element xml.StartElement) {
	name := element.Name.Local
	in.open = append(in.open, name)
	switch {
	case in.cellDepth > 0:
		in.cellElements++
		if parent := in.open[len(in.open)-2]; name == "c" || parent == "v" || name == "v" && len(in.value) > 0 {
			// No spreadsheet writes these, and they would let the library read another value than this does.
			in.cellElements += maxCellElements
		}
	case name == "c":
		in.cells, in.cellDepth, in.cellElements = in.cells+1, len(in.open), 0
		in.cellIsShared = slices.ContainsFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == "t" && a.Value == "s" })
	case name == "si" && len(in.open) == 2:
		in.held, in.shared, in.sharedSize = in.held+1, in.shared+1, 0
	case name != "row":
		in.held++
	}
}

func (in *inspector) text(text []byte) {
	if len(in.open) > 1 && in.open[1] == "si" && in.shared >= 0 {
		in.sharedSize += uint64(len(text))
		in.sizes[in.shared] = max(in.sizes[in.shared], in.sharedSize)
	}
	if in.cellDepth > 0 && in.open[len(in.open)-1] == "v" {
		in.value = append(in.value, text...)
	}
}

func (in *inspector) end() {
	if len(in.open) == in.cellDepth {
		if in.cellIsShared {
			// Like the library, take what is not a number for the first string.
			index, _ := strconv.Atoi(strings.TrimSpace(string(in.value)))
			in.uses[index]++
		}
		in.cellDepth, in.value = 0, in.value[:0]
	}
	in.open = in.open[:len(in.open)-1]
}
