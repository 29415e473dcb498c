package studio

import (
	"context"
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
// hears how many of [Modules] have been.
func Export(ctx context.Context, folder string, progress func(done int)) (Site, error) {
	page := readPage()
	// Building takes a while, so a folder that will not do is refused first.
	if _, err := survey(folder, page); err != nil {
		return Site{}, err
	}
	engines, err := modules.For(ctx, Modules(), page, progress)
	if ctx.Err() != nil {
		return Site{}, ctx.Err()
	}
	if err != nil {
		return Site{}, err
	}
	files := assemble(page, engines)
	site := Site{Folder: folder, Files: len(files), Modules: map[string]int{}}
	for _, data := range files {
		site.Bytes += len(data)
	}
	for _, name := range Modules() {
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
	listRooms(files)
	replace(files, "site.js", "isStatic = false", "isStatic = true")
	replace(files, "site.js", `edition = ""`, `edition = "`+edition+`"`)
	replace(files, "index.html", "</head>", `<script defer src="from-disk.js"></script>`+"\n</head>")
	return files
}
