//go:build unix

package studio

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// shell returns a process whose arguments are a script, and checks that it leaves no file.
func shell(t *testing.T) process {
	p, err := newProcess("/bin/sh")
	if err != nil {
		t.Fatal(err)
	}
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("it left %v", left)
		}
	})
	return p
}

func TestAnExportIsWhatItsCommandWrote(t *testing.T) {
	p, given := shell(t), []stage.Document{{Name: "in", Data: []byte("given")}}
	got, err := p.Run(t.Context(), []string{"-c", `[ "$FORMIC_CONFINED_TO" -ef . ] && [ "$TMPDIR" -ef . ] && cp in out`}, given)
	if err != nil || got.Name != "out" || string(got.Data) != "given" {
		t.Errorf("%q, %v", got, err)
	}
	got, _ = p.Run(t.Context(), []string{"-c", "cp in a; cp in b"}, given)
	if archive, err := zip.NewReader(bytes.NewReader(got.Data), int64(len(got.Data))); err != nil || len(archive.File) != 2 {
		t.Errorf("%q, %v", got, err)
	}
	if _, err := p.Run(t.Context(), []string{"-c", "true"}, []stage.Document{{Name: "../in"}}); err == nil || !strings.Contains(err.Error(), "cannot be called") {
		t.Error(err)
	}
}

func TestExportsThatFail(t *testing.T) {
	p := shell(t)
	const sparse = "dd if=/dev/null of=big bs=1048576 seek=257"
	for script, want := range map[string]string{
		"echo formic: it is wrong >&2; exit 2": "it is wrong",
		"true":                                 "the command wrote nothing",
		sparse:                                 "the export is over 256 MiB",
		sparse + "; sleep 3600":                "the export is over 256 MiB",
	} {
		if _, err := p.Run(t.Context(), []string{"-c", script}, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v", script, err)
		}
	}
	p.longest = time.Millisecond
	if _, err := p.Run(t.Context(), []string{"-c", "sleep 3600"}, nil); err == nil || !strings.HasPrefix(err.Error(), "the export took over") {
		t.Error(err)
	}
}

func TestCancellingEndsTheProgramsChildren(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	p, ended := shell(t), make(chan error)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, err := p.Run(ctx, []string{"-c", `touch half "$TMPDIR/temporary"; sleep 3600 >"$0" & wait`, pipe}, nil)
		ended <- err
	}()
	child, err := os.Open(pipe) // waits for the child to start
	if cancel(); err != nil {
		t.Fatal(err)
	}
	defer child.Close()
	_ = child.SetDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(child); err != nil {
		t.Errorf("the child lives on: %v", err)
	}
	if <-ended == nil {
		t.Error("a cancelled export succeeded")
	}
}

func TestAnotherProgramIsNotRun(t *testing.T) {
	program := filepath.Join(t.TempDir(), "formic")
	_ = os.WriteFile(program, nil, 0o600)
	p, err := newProcess(program)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range []func() error{
		func() error { return os.Chtimes(program, time.Time{}, time.Unix(1, 0)) },
		func() error { return os.Remove(program) },
	} {
		if err := change(); err != nil {
			t.Fatal(err)
		} else if _, err := p.Run(t.Context(), []string{"cave"}, nil); err == nil || !strings.Contains(err.Error(), "replaced or removed") {
			t.Error(err)
		}
	}
}
