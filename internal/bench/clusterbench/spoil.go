package clusterbench

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// spoiler is one way in which a disk or a person harms a server's files.
type spoiler struct {
	name string
	// toFile harms a file that is not empty. Without it, the spoiler deletes these names of the data folder.
	toFile  func(random *rand.Rand, file *os.File, size int64) error
	deletes []string
}

var (
	flipBit = spoiler{name: "flip a bit", toFile: func(random *rand.Rand, file *os.File, size int64) error {
		at, one := random.Int64N(size), make([]byte, 1)
		if _, err := file.ReadAt(one, at); err != nil {
			return err
		}
		_, err := file.WriteAt([]byte{one[0] ^ 1<<random.IntN(8)}, at)
		return err
	}}
	zeroSector = spoiler{name: "zero a sector", toFile: func(random *rand.Rand, file *os.File, size int64) error {
		const sector = 512
		at := random.Int64N(size) / sector * sector
		_, err := file.WriteAt(make([]byte, min(sector, size-at)), at)
		return err
	}}
	truncate = spoiler{name: "cut a tail", toFile: func(random *rand.Rand, file *os.File, size int64) error {
		// Half of the cuts are short, as a power cut's would be.
		const short = 400
		if random.IntN(2) == 0 {
			return file.Truncate(size - 1 - random.Int64N(min(size, short)))
		}
		return file.Truncate(random.Int64N(size))
	}}
	deleteFile           = spoiler{name: "delete a file", toFile: func(_ *rand.Rand, file *os.File, _ int64) error { return os.Remove(file.Name()) }}
	deleteBus            = spoiler{name: "delete bus/", deletes: []string{"bus"}}
	deleteBusAndReceipts = spoiler{name: "delete bus/ and the receipts", deletes: []string{"bus", "receipts"}}
)

// apply harms a data folder, or a file drawn under root, and says what it did.
func (s spoiler) apply(random *rand.Rand, data, root string) (done string, err error) {
	if s.toFile == nil {
		for _, name := range s.deletes {
			// A bus that runs may add a file meanwhile, and what is left is damage all the same.
			_ = os.RemoveAll(filepath.Join(data, name))
		}
		return s.name, nil
	}
	name := drawFile(random, root)
	file, err := os.OpenFile(filepath.Join(root, name), os.O_RDWR, 0)
	if name == "" || errors.Is(err, fs.ErrNotExist) {
		return "no file left to harm", nil
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Size() > 0 {
		err = s.toFile(random, file, info.Size())
	}
	return s.name + ": " + name, err
}

// drawFile favours the files that hold messages, and leaves out those that no server reads.
func drawFile(random *rand.Rand, root string) string {
	const blockWeight = 8
	var names []string
	// A file that a running server deletes meanwhile is just not drawn.
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Name() == "damaged" || entry.Name() == "bus.previous":
			return fs.SkipDir
		case !entry.Type().IsRegular() || entry.Name() == "lock" || entry.Name() == "log":
		case filepath.Ext(name) == ".blk":
			names = append(names, slices.Repeat([]string{name}, blockWeight)...)
		default:
			names = append(names, name)
		}
		return nil
	})
	if len(names) == 0 {
		return ""
	}
	return names[random.IntN(len(names))]
}
