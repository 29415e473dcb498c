//go:build !js

package cli

import (
	"github.com/spf13/cobra"
)

func studioCommand() *cobra.Command {
	var listen string
	var noOpen, asJSON bool
	var site siteFlags
	cmd := &cobra.Command{
		Use:   "studio",
		Short: "Open all of formic in a browser",
		Long:  "Serve a page with a room for each of formic's tools, until Ctrl-C. With --export, write\nthe same page as a static site for any web host.",
		Example: `  formic studio
  formic studio --listen 0 --no-open --json`,
		Args: onlyFlags,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("export") {
				return site.run(listen, asJSON)
			}
			return serveStudio(listen, !noOpen, asJSON)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&listen, "listen", "", "serve on this `ADDRESS`: a port (0 is any), a host, or HOST:PORT (default 127.0.0.1:3676)")
	flags.BoolVar(&noOpen, "no-open", false, "open no browser")
	flags.BoolVar(&asJSON, "json", false, "print the result as JSON")
	site.add(cmd)
	return cmd
}
