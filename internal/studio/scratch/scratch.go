// Package scratch turns a run of the command line into a download, for the server's child
// process and the static site's worker alike.
package scratch

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// Run calls command with a new folder that holds only the inputs. It returns the file that
// the command wrote there, or if there are several a zip called name.
func Run(name string, inputs []stage.Document, command func(folder string) error) (result stage.Document, err error) {
	folder, err := os.MkdirTemp("", "formic-studio-")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(folder)
	for _, input := range inputs {
		if err := os.WriteFile(filepath.Join(folder, input.Name), input.Data, 0o600); err != nil {
			return result, err
		}
	}
	if err := command(folder); err != nil {
		return result, err
	}
	for _, input := range inputs {
		_ = os.Remove(filepath.Join(folder, input.Name))
	}
	files, err := os.ReadDir(folder)
	if err != nil {
		return result, err
	} else if len(files) == 1 {
		result.Name = files[0].Name()
		result.Data, err = os.ReadFile(filepath.Join(folder, result.Name))
		return result, err
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err = errors.Join(w.AddFS(os.DirFS(folder)), w.Close())
	return stage.Document{Name: name + ".zip", Data: archive.Bytes()}, err
}

// Complaint returns what a failed command said, or err if it said nothing.
func Complaint(said string, err error) error {
	return errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(said), "formic: "), err.Error()))
}
