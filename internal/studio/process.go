package studio

import (
	"context"
	"os/exec"
	"strings"

	"github.com/formic-lab/formic/internal/studio/scratch"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A process runs commands in a program of their own.
type process struct{ program string }

func (process) HasFFmpeg() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

func (p process) Run(ctx context.Context, args []string, inputs []stage.Document) (stage.Document, error) {
	return scratch.Run(args[0], inputs, func(folder string) error {
		var said strings.Builder
		cmd := exec.CommandContext(ctx, p.program, args...)
		cmd.Dir, cmd.Stderr = folder, &said
		if err := cmd.Run(); err != nil {
			return scratch.Complaint(said.String(), err)
		}
		return nil
	})
}
