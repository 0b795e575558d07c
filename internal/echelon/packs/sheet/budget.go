package sheet

import "archive/zip"

// maxCellBytes is above the 32,767 characters that a spreadsheet's cell holds.
const maxCellBytes = 256 << 10

// Amounts are what the files of an import hold.
type Amounts struct {
	// Bytes counts the files once unzipped.
	Bytes int
	// Text counts CSV files and the values of workbooks, which cost far more to read than other bytes.
	Text  int
	Cells int
}

// Budget is what may still be read. One is shared by all the files of an import, which bounds its
// time and its memory.
type Budget struct {
	spent, most Amounts
	// zipped counts what is unzipped, as it was stored. Entries of a zip may share their bytes.
	zipped uint64
}

// NewBudget allows those amounts.
func NewBudget(most Amounts) *Budget { return &Budget{most: most} }

// SpendBytes counts a file, or refuses it.
func (b *Budget) SpendBytes(file string, bytes uint64) error {
	if bytes > uint64(b.most.Bytes-b.spent.Bytes) {
		return refusal(file, 0, "tooLarge", b.most.Bytes>>20)
	}
	b.spent.Bytes += int(bytes)
	return nil
}

func (b *Budget) spendEntry(file string, entry *zip.File) error {
	if entry.CompressedSize64 > uint64(b.most.Text)-b.zipped {
		return refusal(file, 0, "tooLarge", b.most.Text>>20)
	}
	b.zipped += entry.CompressedSize64
	return b.SpendBytes(file, entry.UncompressedSize64)
}

func (b *Budget) spendText(file string, bytes int) error {
	b.spent.Text += bytes
	if b.spent.Text > b.most.Text {
		return refusal(file, 0, "tooLarge", b.most.Text>>20)
	}
	return nil
}

func (b *Budget) spendCells(file string, cells int) error {
	b.spent.Cells += cells
	if b.spent.Cells > b.most.Cells {
		return refusal(file, 0, "tooManyCells", b.most.Cells)
	}
	return nil
}

// Exceeded reports whether the text or the cells have run out.
func (b *Budget) Exceeded() bool { return b.spent.Text > b.most.Text || b.spent.Cells > b.most.Cells }
