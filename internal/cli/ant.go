package cli

import (
	"github.com/spf13/cobra"
)

func antCommand() *cobra.Command { return group("ant", "Langton's ant and other turmites") }
