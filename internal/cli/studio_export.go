//go:build !js

package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/studio"
	"github.com/formic-lab/formic/internal/words"
)

// siteFlags are those of formic studio --export.
type siteFlags struct{ folder string }

func (f *siteFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.folder, "export", "", "write the studio into `DIR` as a static site, and serve nothing")
	_ = cmd.MarkFlagDirname("export")
}

func (f *siteFlags) run(listen string, asJSON bool) error {
	if f.folder == "" {
		return errors.New("--export needs the name of a folder, such as site")
	} else if listen != "" {
		return errors.New("--export serves nothing: leave out --listen")
	}
	ctx, release := interruptible()
	defer release()
	bar := newProgress("module", int64(len(studio.Modules())))
	bar.began = time.Time{} // at once, since the first can take a minute
	site, err := studio.Export(ctx, f.folder, func(done int) { bar.set(int64(done)) })
	bar.close()
	switch {
	case err != nil && ctx.Err() != nil:
		fmt.Fprintln(stderr, "Interrupted: nothing was written.")
		return errInterrupted
	case err != nil:
		return failed(err)
	case asJSON:
		return printJSON(site)
	}
	_, err = fmt.Fprintf(stdout, "Wrote the studio to %s: %s, %.1f MB. Put that folder on any web host.\n",
		site.Folder, words.Count(int64(site.Files), "file"), float64(site.Bytes)/1e6)
	return failed(err)
}
