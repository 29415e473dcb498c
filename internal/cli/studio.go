//go:build !js

package cli

import (
	"fmt"
	"net"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/studio"
)

func studioCommand() *cobra.Command {
	var listen string
	var site siteFlags
	cmd := &cobra.Command{
		Use:   "studio",
		Short: "Open all of formic in a browser",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("export") {
				return site.run(cmd)
			}
			program, err := os.Executable()
			if err != nil {
				return failed(err)
			}
			listener, err := net.Listen("tcp", listen)
			if err != nil {
				return failed(err)
			}
			fmt.Printf("The studio is at http://%s/\n", listener.Addr())
			return failed(http.Serve(listener, studio.Handler(program)))
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:0", "the `ADDRESS` to serve on")
	cmd.Flags().Bool("no-open", false, "print the address, and open no browser")
	site.add(cmd)
	return cmd
}
