package studio

import (
	"bytes"
	"context"
	"io/fs"
	"maps"

	"github.com/formic-lab/formic/internal/studio/modules"
)

// A Site is what [Export] wrote.
type Site struct {
	Folder  string         `json:"folder"`
	Files   int            `json:"files"`
	Bytes   int            `json:"bytes"`
	Modules map[string]int `json:"modules"` // the bytes of each download
}

// Export writes the studio into a folder as a static site, whole or not at all. It replaces an
// earlier export, and leaves other files alone. If the WebAssembly must be built, progress
// hears how many of [modules.Names] have been.
func Export(ctx context.Context, folder string, progress func(done int)) (Site, error) {
	source, _ := fs.Sub(embedded, "page")
	page, err := modules.Read(source)
	if err != nil {
		return Site{}, err
	}
	// Building takes a while, so a folder that will not do is refused first.
	if _, err := survey(folder, page); err != nil {
		return Site{}, err
	}
	engines, err := modules.For(ctx, page, progress)
	if ctx.Err() != nil {
		return Site{}, ctx.Err()
	} else if err != nil {
		return Site{}, err
	}
	files := assemble(page, engines)
	site := Site{Folder: folder, Files: len(files), Modules: map[string]int{}}
	for _, data := range files {
		site.Bytes += len(data)
	}
	for _, name := range modules.Names {
		site.Modules[name] = len(engines[name+modules.Extension])
	}
	return site, publish(folder, files)
}

// assemble makes the page static. The engines' folder is named after all the contents, so
// that neither a cache nor a tab left open can mix two exports.
func assemble(page, engines modules.Files) modules.Files {
	edition := modules.Files{"page": []byte(page.Digest()), "engines": []byte(engines.Digest())}.Digest()[:12]
	files := maps.Clone(page)
	for name, data := range engines {
		files["wasm/"+edition+"/"+name] = data
	}
	replace := func(name, old, with string) { files[name] = bytes.Replace(files[name], []byte(old), []byte(with), 1) }
	replace("site.js", "isStatic = false", "isStatic = true")
	replace("site.js", `edition = ""`, `edition = "`+edition+`"`)
	replace("index.html", "</head>", `<script defer src="from-disk.js"></script>`+"\n</head>")
	return files
}
