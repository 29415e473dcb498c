package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/picture"
)

// In a browser the command line only makes the studio's exports. It is a download, so it has
// just the commands on offer, and nothing that needs a terminal or a signal.
var offered []maker

// Offer sets the tools that [Main] has.
func Offer(tools ...tool.Tool) {
	for _, t := range tools {
		offered = append(offered, maker{t.Name, func() tool.Tool { return t }})
	}
}

func sections() []section { return []section{{"Exports", offered}} }

func otherTools() []maker { return nil }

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
