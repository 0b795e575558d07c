package web

import (
	"bytes"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzip"
)

const assetFolder = "/assets/"

var mediaTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
}

// An asset's address holds a hash of its content, so browsers keep it for good.
type asset struct {
	plain   []byte
	gzipped func() []byte
}

func (s *Site) addAsset(address string, content []byte) {
	s.assets[address] = &asset{plain: content, gzipped: sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
		_, _ = writer.Write(content)                                    // memory does not fail
		_ = writer.Close()
		return packed.Bytes()
	})}
}

// publish adds an asset under its name and its hash, and gives its address.
func (s *Site) publish(name string, content []byte) string {
	extension := path.Ext(name)
	address := fmt.Sprintf("%s%s-%x%s", assetFolder, strings.TrimSuffix(name, extension), xxhash.Sum64(content), extension)
	s.addAsset(address, content)
	return address
}

// ServeAsset answers a request for a script, a style sheet or a picture, if there is one at that address.
func (s *Site) ServeAsset(w http.ResponseWriter, r *http.Request) (found bool) {
	file, found := s.assets[r.URL.Path]
	if !found {
		return false
	}
	header, content := w.Header(), file.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content = file.gzipped()
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("Content-Type", mediaTypes[path.Ext(r.URL.Path)])
	header.Set("Content-Length", strconv.Itoa(len(content)))
	_, _ = w.Write(content) // the browser has gone
	return true
}
