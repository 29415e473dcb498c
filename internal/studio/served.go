package studio

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"runtime/debug"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/studio/modules"
)

// mediaTypes are the kinds of file that are served. A system's own table is often wrong about scripts.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

//go:embed page
var embedded embed.FS

// readPage returns the page's files as they are in the source.
func readPage() modules.Files {
	folder, _ := fs.Sub(embedded, "page") // what is embedded can be read
	page, _ := modules.Read(folder)
	return page
}

// replace fills in a place in one of the page's files.
func replace(page modules.Files, name, old, with string) {
	page[name] = bytes.Replace(page[name], []byte(old), []byte(with), 1)
}

// A servedPage answers requests for the page's files.
type servedPage struct {
	files   modules.Files
	version string // of the files and the program together
}

func newServedPage() servedPage {
	files := readPage()
	listRooms(files)
	contents := files.Digest()
	if info, ok := debug.ReadBuildInfo(); ok {
		contents += info.Main.Version
	}
	version := checksum([]byte(contents))[:16]
	for _, name := range []string{"index.html", "overlay.html"} {
		replace(files, name, "<html", fmt.Sprintf("<html data-version=%q", version))
	}
	return servedPage{files, version}
}

func (p servedPage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	data, ok := p.files[name]
	if !ok || mediaTypes[path.Ext(name)] == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	// The address outlasts a version, so the browser must ask each time.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", `"`+p.version+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
