package studio

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"runtime/debug"
	"strings"
	"time"
)

// mediaTypes are the kinds of file that are served. A system's own table is often wrong about scripts.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

// A servedPage is the page's files, by their addresses.
type servedPage struct {
	files   map[string][]byte
	version string // of the files and the program together
}

func loadServedPage() (servedPage, error) {
	p, sum := servedPage{files: map[string][]byte{}}, sha256.New()
	if info, ok := debug.ReadBuildInfo(); ok {
		fmt.Fprintln(sum, info.Main.Version)
	}
	err := fs.WalkDir(embedded, "page", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || mediaTypes[path.Ext(name)] == "" {
			return err
		}
		data, err := embedded.ReadFile(name)
		p.files[strings.TrimPrefix(name, "page")] = data
		fmt.Fprintf(sum, "%s %d %s", name, len(data), data)
		return err
	})
	p.version = fmt.Sprintf("%.8x", sum.Sum(nil))
	p.files["/index.html"] = bytes.Replace(p.files["/index.html"], []byte("<html"), fmt.Appendf(nil, "<html data-version=%q", p.version), 1)
	return p, err
}

func (p servedPage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	data, ok := p.files[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	// The address outlasts a version, so the browser must ask each time.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", `"`+p.version+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
