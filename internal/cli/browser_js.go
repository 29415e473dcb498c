package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/tool/cavetool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/tool/mazetool"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/internal/tool/searchtool"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/picture"
)

// In a browser the command line only makes the studio's exports. It is a download, so it has
// just their commands, and nothing that needs a terminal or a signal.
func sections() []section {
	return []section{{"Exports", []tool.Tool{
		anttool.NewRun(nil), anttool.NewAnalyze(), searchtool.NewSearch(), livetool.New(nil),
		colonytool.NewMatch(), colonytool.NewBuild(), lifetool.New(nil), cavetool.New(nil), mazetool.New(),
		shapetool.New(), musictool.New(nil),
	}}}
}

func otherCommands() []*cobra.Command { return nil }

func interruptible() (context.Context, context.CancelFunc) {
	return context.WithCancel(context.Background())
}

func surviveBrokenPipe() {}

func isTerminal(*os.File) bool { return false }

func terminalColumns() int { return 0 }

type progress struct{}

func (progress) Set(int64) {}
func (progress) Close()    {}

type clusterFlags struct{}

func (clusterFlags) used() bool                                       { return false }
func (clusterFlags) attach(*cobra.Command)                            {}
func (clusterFlags) open(context.Context, bool) (batch.Runner, error) { return batch.Pool{}, nil }
func (clusterFlags) newProgress(string, int64) progress               { return progress{} }
func guardSecrets(*cobra.Command, []string) error                     { return nil }

func printThumbnail(picture.Scene) {}
