//go:build !js

package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
)

func studioCommand() *cobra.Command {
	var listen, folder string
	var noOpen, asJSON bool
	cmd := &cobra.Command{
		Use:   "studio",
		Short: "Open all of formic in a browser",
		Long: `Serve a page with a room for each of formic's tools, until Ctrl-C. With --export, write
the same page as a static site for any web host.`,
		Example: `  formic studio
  formic studio --listen 0 --no-open --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              onlyFlags,
		RunE: func(*cobra.Command, []string) error {
			switch {
			case folder == "":
				return serveStudio(listen, !noOpen, asJSON)
			case listen != "":
				return errors.New("--export serves nothing: leave out --listen")
			}
			return exportStudio(folder, asJSON)
		},
	}
	addFlags(cmd, setting.Table{
		setting.Of(&listen, "listen", setting.Words("ADDRESS"),
			"serve on a port (0 is any), a host, or HOST:PORT (default 127.0.0.1:3676)"),
		setting.Of(&noOpen, "no-open", setting.OnOff(), "open no browser"),
		setting.Of(&asJSON, "json", setting.OnOff(), "print the result as JSON"),
		setting.Of(&folder, "export", setting.FolderPath(),
			"write the studio into DIR as a static site, and serve nothing"),
	})
	return cmd
}

func exportStudio(folder string, asJSON bool) error {
	ctx, release := interruptible()
	defer release()
	bar := newProgress("module", int64(len(studio.Modules())))
	bar.began = time.Time{} // at once, since the first can take a minute
	site, err := studio.Export(ctx, folder, func(done int) { bar.Set(int64(done)) })
	bar.Close()
	switch {
	case err != nil && ctx.Err() != nil:
		fmt.Fprintln(stderr, "Interrupted: nothing was written.")
		return errInterrupted
	case err != nil:
		return tool.Failed(err)
	case asJSON:
		return printJSON(site)
	}
	_, err = fmt.Fprintf(stdout, "Wrote the studio to %s: %s, %.1f MB. Put that folder on any web host.\n",
		site.Folder, words.Count(site.Files, "file"), float64(site.Bytes)/1e6)
	return tool.Failed(err)
}
