package levelroom_test

import (
	"io"

	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/studio/roomtest"
)

func init() {
	roomtest.RunCommand = func(args []string) error {
		root := cli.Root()
		root.SetArgs(args)
		root.SetOut(io.Discard)
		return root.Execute()
	}
}
