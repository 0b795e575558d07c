package sheet

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"slices"
	"strings"
)

// File is a named file held in memory.
type File struct {
	Name string
	Data []byte
}

// maxEntries bounds the files of an archive, which is checked before its directory is parsed.
const maxEntries = 1000

// IsZip reports whether data starts like a zip archive, which a workbook also is.
func IsZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// Archive is an opened zip file.
type Archive struct {
	name    string
	entries []*zip.File
}

// OpenArchive reads a zip file's directory, and unzips nothing yet.
func OpenArchive(file File) (*Archive, error) {
	if bytes.Count(file.Data, []byte("PK\x01\x02")) > maxEntries {
		return nil, refusal(file.Name, 0, "tooManyFiles", maxEntries)
	}
	reader, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return nil, refusal(file.Name, 0, "damagedZip", "")
	}
	return &Archive{name: file.Name, entries: reader.File}, nil
}

// IsWorkbook reports whether the archive is an .xlsx file.
func (a *Archive) IsWorkbook() bool {
	return slices.ContainsFunc(a.entries, func(entry *zip.File) bool {
		return strings.EqualFold(entry.Name, "[Content_Types].xml")
	})
}

// Files unzips the entries with one of the extensions. Nothing is unzipped unless their declared
// sizes fit the budget, and an entry that outgrows its declared size is damaged.
func (a *Archive) Files(budget *Budget, extensions ...string) ([]File, error) {
	var wanted []*zip.File
	for _, entry := range a.entries {
		name := slashed(entry.Name)
		// macOS adds a "._" twin of each file, and Excel a "~$" one while a workbook is open.
		twin := strings.HasPrefix(path.Base(name), "._") || strings.HasPrefix(path.Base(name), "~$")
		if twin || !slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
			continue
		}
		if err := budget.spendEntry(a.name, entry); err != nil {
			return nil, err
		}
		wanted = append(wanted, entry)
	}
	files := make([]File, len(wanted))
	for i, entry := range wanted {
		data, err := unzip(entry)
		if err != nil {
			return nil, refusal(a.name, 0, "damagedZip", "")
		}
		files[i] = File{Name: endOf(slashed(entry.Name)), Data: data}
	}
	return files, nil
}

// endOf keeps the end of a long name, since every fault repeats it.
func endOf(name string) string {
	const longest = 200
	if len(name) <= longest {
		return name
	}
	return "…" + strings.ToValidUTF8(name[len(name)-longest:], "")
}

func slashed(name string) string { return strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "?") }

func unzip(entry *zip.File) ([]byte, error) {
	reader, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	// Reading to the end is what makes archive/zip check the size and the checksum.
	data := bytes.NewBuffer(make([]byte, 0, entry.UncompressedSize64+bytes.MinRead))
	_, err = io.Copy(data, reader)
	return data.Bytes(), err
}

// Zip writes files as a compressed archive.
func Zip(files []File) ([]byte, error) {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, file := range files {
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(file.Data); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return out.Bytes(), err
}
