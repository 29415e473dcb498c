// Maker-commands is the part of the command line that exports for the other rooms.
package main

import (
	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/studio/wasm/worker"
	"github.com/formic-lab/formic/internal/tool/cavetool"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tool/mazetool"
	"github.com/formic-lab/formic/internal/tool/shapetool"
)

func main() {
	cli.Offer(lifetool.New(nil), cavetool.New(nil), mazetool.New(), shapetool.New())
	worker.RunCommand(cli.Main)
}
