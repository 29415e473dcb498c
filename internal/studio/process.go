package studio

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/studio/scratch"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A process runs commands in a program of their own.
type process struct {
	program  string
	original os.FileInfo // the program when the server started
	longest  time.Duration
}

func newProcess(program string) (process, error) {
	info, err := os.Stat(program)
	os.SameFile(info, info) // Windows reads a file's identity only when first asked
	return process{program, info, 10 * time.Minute}, err
}

func (process) HasFFmpeg() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

func (p process) Run(ctx context.Context, args []string, inputs []stage.Document) (stage.Document, error) {
	// Another version might not give what is on the screen.
	now, err := os.Stat(p.program)
	if err != nil || !os.SameFile(now, p.original) || !now.ModTime().Equal(p.original.ModTime()) {
		return stage.Document{}, errors.New("the program has been replaced or removed since the studio started: " +
			"start formic studio again")
	}
	return scratch.Run(args[0], inputs, func(folder string) error { return p.run(ctx, folder, args) })
}

// run runs the program with all its files, temporary ones too, in folder.
func (p process) run(ctx context.Context, folder string, args []string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go p.supervise(ctx, stop, folder, scratch.Size(folder))
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, p.program, args...)
	cmd.Dir = folder
	cmd.Stderr = &stderr
	cmd.WaitDelay = 5 * time.Second
	cmd.Env = append(cmd.Environ(), safefile.Confinement+"="+folder, "TMPDIR="+folder, "TMP="+folder)
	cancelWithChildren(cmd)
	err = cmd.Run()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		return scratch.Complaint(stderr.String(), err)
	}
	return nil
}

// supervise stops a run that takes too long, or adds too much to the bytes that it was given.
func (p process) supervise(ctx context.Context, stop context.CancelCauseFunc, folder string, given int64) {
	late := time.After(p.longest)
	look := time.Tick(100 * time.Millisecond)
	for {
		select {
		case <-ctx.Done():
			return
		case <-late:
			minutes := p.longest.Minutes()
			stop(fmt.Errorf("the export took over %.0f minutes: ask for less, or run the command yourself", minutes))
		case <-look:
			if scratch.Size(folder)-given > scratch.MaxBytes {
				stop(scratch.ErrTooLarge)
			}
		}
	}
}
