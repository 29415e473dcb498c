package modules

import (
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// stamp names the file that says which page the embedded modules were built beside.
const stamp = "page.sha256"

// Digest differs for any other names or contents.
func (f Files) Digest() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		_, _ = fmt.Fprintf(sum, "%q %x\n", name, sha256.Sum256(f[name]))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Generate builds the modules into the folder of source that the tag embedwasm embeds.
func Generate(ctx context.Context, names []string, source string) error {
	page, err := Read(os.DirFS(filepath.Join(source, pageFolder)))
	if err != nil {
		return fmt.Errorf("%w: run this in the folder of formic's go.mod", err)
	}
	// First, so that a failure leaves nothing stale to embed.
	folder := filepath.Join(source, "internal", "studio", "modules", "built")
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	files, err := build(ctx, names, source, gzip.BestCompression, func(int) {})
	if err != nil {
		return err
	}
	err = os.Mkdir(folder, 0o777)
	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o666))
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, stamp), []byte(page.Digest()), 0o666)
}

func takeEmbedded(folder fs.FS, page Files) (Files, error) {
	files, err := Read(folder)
	if err == nil && string(files[stamp]) != page.Digest() {
		return nil, errors.New("this formic holds the engines of another version: " +
			"run go run ./internal/studio/modules/generate, and build it again")
	}
	delete(files, stamp)
	return files, err
}
