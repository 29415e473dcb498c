package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/record"
)

// What every command says in the same words. Formats follow outputUsage as
// extensions with their dots, which completion reads.
const (
	outputUsage = "write a `FILE` (repeatable): "
	filmFormats = ".gif .mp4 .webm .mov .mpg frame%04d.png"
	seedUsage   = "a number or any text (default: picked and printed)"
)

// dropRepeatedOutputs makes a file that -o names twice be written once.
func dropRepeatedOutputs(cmd *cobra.Command, _ []string) error {
	flag := cmd.Flags().Lookup("output")
	if flag == nil {
		return nil
	}
	list, ok := flag.Value.(pflag.SliceValue)
	if !ok {
		return nil
	}
	var paths []string
	for _, path := range list.GetSlice() {
		if !filename.Among(paths, path) {
			paths = append(paths, path)
		}
	}
	return list.Replace(paths)
}

func describeSeed(seed uint64) string {
	return fmt.Sprintf("The seed was %d; --seed %[1]d repeats this run.\n", seed)
}

// describeWritten gives each file a line.
func describeWritten(files []record.Written) string {
	var text strings.Builder
	for _, file := range files {
		if file.Note != "" {
			file.Note = " (" + file.Note + ")"
		}
		fmt.Fprintf(&text, "Wrote %s%s.\n", file.Path, file.Note)
	}
	return text.String()
}

func describePaths(paths []string) string {
	files := make([]record.Written, len(paths))
	for i, path := range paths {
		files[i].Path = path
	}
	return describeWritten(files)
}

func pathsOf(files []record.Written) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return paths
}

func printJSON(document any) error { return failed(json.NewEncoder(os.Stdout).Encode(document)) }
