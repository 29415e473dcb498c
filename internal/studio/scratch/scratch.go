// Package scratch turns a run of the command line into a download, for the server's child
// process and the static site's worker alike.
package scratch

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// MaxBytes is the most that an export may write, since a download is held in memory.
const MaxBytes = 256 << 20

// ErrTooLarge is the error for an export of over [MaxBytes].
var ErrTooLarge = fmt.Errorf("the export is over %d MiB: ask for less, or run the command yourself", MaxBytes>>20)

// Run calls command with a new folder that holds only the inputs. It returns the file that
// the command wrote there, or if there are several a zip called name.
func Run(name string, inputs []stage.Document, command func(folder string) error) (stage.Document, error) {
	folder, remove, err := safefile.Stage(os.TempDir())
	if err != nil {
		return stage.Document{}, safefile.Explain("a folder in "+os.TempDir(), err)
	}
	defer remove()
	for _, input := range inputs {
		if !filepath.IsLocal(input.Name) {
			return stage.Document{}, fmt.Errorf("an input cannot be called %q", input.Name)
		}
		if err := os.WriteFile(filepath.Join(folder, input.Name), input.Data, 0o600); err != nil {
			return stage.Document{}, err
		}
	}
	if err := command(folder); err != nil {
		return stage.Document{}, err
	}
	for _, input := range inputs {
		if err := os.RemoveAll(filepath.Join(folder, input.Name)); err != nil {
			return stage.Document{}, err
		}
	}
	return gather(folder, name)
}

func gather(folder, name string) (stage.Document, error) {
	files, err := os.ReadDir(folder)
	switch {
	case err != nil:
		return stage.Document{}, err
	case len(files) == 0:
		return stage.Document{}, errors.New("the command wrote nothing")
	case Size(folder) > MaxBytes:
		return stage.Document{}, ErrTooLarge
	case len(files) == 1 && !files[0].IsDir():
		data, err := os.ReadFile(filepath.Join(folder, files[0].Name()))
		return stage.Document{Name: files[0].Name(), Data: data}, err
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err = errors.Join(w.AddFS(os.DirFS(folder)), w.Close())
	return stage.Document{Name: name + ".zip", Data: archive.Bytes()}, err
}

// Size returns the bytes in a folder's files, which may be coming and going.
func Size(folder string) (size int64) {
	_ = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return nil
	})
	return size
}

// Complaint returns what a failed command said, or err if it said nothing.
func Complaint(stderr string, err error) error {
	return errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(stderr), "formic: "), err.Error()))
}
