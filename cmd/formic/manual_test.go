package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/cluster/natsserver"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	needsFFmpeg  = regexp.MustCompile(`\.(mp4|mpg|webm|mov)\b`)
)

const slowLine = "[!slow] skip '" + needs.WhySkipped + "'\n"

// script turns a console session into a test: each line after "$ " must succeed,
// and print the lines that follow it.
func script(session string) string {
	var text strings.Builder
	for line := range strings.Lines(session) {
		line = strings.TrimSuffix(line, "\n")
		command, isCommand := strings.CutPrefix(line, "$ ")
		if !isCommand {
			fmt.Fprintf(&text, "stdout '^%s$'\n", strings.ReplaceAll(regexp.QuoteMeta(line), "'", "''"))
			continue
		}
		if needsFFmpeg.MatchString(command) {
			text.WriteString(slowLine + "[!has:ffmpeg] skip 'needs ffmpeg'\n")
		}
		if strings.HasPrefix(command, "formic studio") && !strings.Contains(command, "--export") {
			fmt.Fprintf(&text, "serves %s\n", command)
			continue
		}
		if strings.Contains(command, "--cluster") {
			fmt.Fprintf(&text, slowLine+"[!has:%s] skip 'needs nats-server'\nclustered %s\n", natsserver.Program(), command)
			continue
		}
		fmt.Fprintf(&text, "exec %s\n", strings.Replace(command, "go run ./cmd/formic", "formic", 1))
	}
	return text.String()
}

func runScripts(t *testing.T, scripts map[string]string) {
	p := params()
	p.Dir = t.TempDir()
	p.Setup = func(env *testscript.Env) error {
		return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../examples"))
	}
	for name, text := range scripts {
		if err := os.WriteFile(filepath.Join(p.Dir, name+".txtar"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, p)
}

// TestManual runs every console block of the README, and as slow tests the manual's,
// which are runs of full size.
func TestManual(t *testing.T) {
	scripts := map[string]string{}
	for _, page := range files(t, "README.md", "docs/*.md") {
		for i, block := range consoleBlock.FindAllStringSubmatch(readPage(t, page), -1) {
			text := script(block[1])
			if page != "README.md" {
				text = slowLine + text
			}
			scripts[fmt.Sprint(filepath.Base(page), "-", i+1)] = text
		}
	}
	if scripts["README.md-1"] == "" {
		t.Fatal("the README shows no command")
	}
	runScripts(t, scripts)
}

// TestHelpExamples runs the examples of every command that has no others below it.
func TestHelpExamples(t *testing.T) {
	scripts := map[string]string{}
	eachCommand(cli.Root(), func(cmd *cobra.Command, path string) {
		if cmd.Example == "" {
			t.Errorf("formic %s has no examples", path)
		}
		scripts[strings.ReplaceAll(path, " ", "-")] = script(strings.ReplaceAll(cmd.Example, "  formic", "$ formic"))
	})
	needs.Slow(t)
	runScripts(t, scripts)
}
