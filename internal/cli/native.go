//go:build !js

package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/formic-lab/formic/internal/cli/livewatch"
	"github.com/formic-lab/formic/internal/cli/matchwatch"
	"github.com/formic-lab/formic/internal/cli/sequencer"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/tool/cavetool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/tool/colonytool/league"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/tool/mazetool"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/internal/tool/searchtool"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/picture"
)

// sections returns every tool, under its heading in help.
func sections() []section {
	return []section{
		{"Ants", []maker{
			{"ant run", func() tool.Tool { return anttool.NewRun(watchAnts) }},
			{"ant analyze", anttool.NewAnalyze},
			{"ant search", searchtool.NewSearch},
			{"ant design", searchtool.NewDesign},
			{"live", func() tool.Tool { return livetool.New(livewatch.Watch) }},
		}},
		{"The ICFP 2004 ant game", []maker{
			{"colony match", colonytool.NewMatch},
			{"colony watch", func() tool.Tool { return colonytool.NewWatch(matchwatch.Open) }},
			{"colony build", colonytool.NewBuild},
			{"colony tournament", league.NewTournament},
			{"colony tune", league.NewTune},
			{"colony world", colonytool.NewWorld},
		}},
		{"Life and game levels", []maker{
			{"life", func() tool.Tool { return lifetool.New(watchLife) }},
			{"cave", func() tool.Tool { return cavetool.New(walkCave) }},
			{"maze", mazetool.New},
			{"evolve", cavetool.NewEvolve},
		}},
		{"Structures and music", []maker{
			{"shape", shapetool.New},
			{"music", func() tool.Tool { return musictool.New(sequencer.Play) }},
		}},
	}
}

func otherTools() []maker { return []maker{{"studio", newStudio}, {"worker", newWorker}} }

// interruptible returns a context that Ctrl-C ends. Until a command asks for one
// it has no work to keep, and Ctrl-C simply ends the program. So does another
// Ctrl-C, unless it follows so soon that it may be an echo of the first.
func interruptible() (context.Context, context.CancelFunc) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		cancel()
		for first := time.Now(); <-signals != os.Interrupt || time.Since(first) < time.Second; {
			continue
		}
		safefile.Abandon()
		os.Exit(exitInterrupted)
	}()
	return ctx, cancel
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// terminalColumns returns the width of standard output, or 0 if it is no terminal.
func terminalColumns() int {
	columns, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return max(columns, 0)
}

func printThumbnail(scene picture.Scene) {
	if columns, rows, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		thumbnail := tui.Thumbnail(scene, min(columns, 72), min(max(rows-6, 8), 28), os.Getenv("NO_COLOR") == "")
		fmt.Fprint(os.Stdout, thumbnail)
	}
}

func surviveBrokenPipe() { signal.Ignore(syscall.SIGPIPE) }
