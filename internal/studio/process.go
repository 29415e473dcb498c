package studio

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A process runs commands in a program of their own.
type process struct{ program string }

func (process) HasFFmpeg() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

func (p process) Run(ctx context.Context, args []string, inputs []stage.Document) (result stage.Document, err error) {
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
	var said strings.Builder
	cmd := exec.CommandContext(ctx, p.program, args...)
	cmd.Dir, cmd.Stderr = folder, &said
	if err := cmd.Run(); err != nil {
		return result, errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(said.String()), "formic: "), err.Error()))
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
	return stage.Document{Name: args[0] + ".zip", Data: archive.Bytes()}, err
}
