package cli

import "github.com/spf13/cobra"

func colonyCommand() *cobra.Command {
	return group("colony", "The ICFP 2004 ant game: brains, matches and tournaments")
}
