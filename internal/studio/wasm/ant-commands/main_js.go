// Ant-commands is the part of the command line that exports for the rooms with ants in them.
package main

import (
	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/studio/wasm/worker"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/internal/tool/searchtool"
)

func main() {
	cli.Offer(anttool.NewRun(nil), anttool.NewAnalyze(), searchtool.NewSearch(), livetool.New(nil),
		colonytool.NewMatch(), colonytool.NewBuild(), musictool.New(nil))
	worker.RunCommand(cli.Main)
}
