package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	needsFFmpeg  = regexp.MustCompile(`\.(mp4|mpg|webm|mov)\b`)
	helpCommand  = regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`)
)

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
			text.WriteString("[!has:ffmpeg] skip 'needs ffmpeg'\n")
		}
		if strings.HasPrefix(command, "formic studio") && !strings.Contains(command, "--export") {
			fmt.Fprintf(&text, "serves %s\n", command)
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

// TestManual runs every console block of the README and the manual.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	scripts := map[string]string{}
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for i, block := range consoleBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1) {
			scripts[fmt.Sprint(filepath.Base(page), "-", i+1)] = script(block[1])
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
	var visit func(words ...string)
	visit = func(words ...string) {
		out, err := exec.Command("formic", append(words, "--help")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		section := func(title string) string {
			_, rest, _ := strings.Cut(string(out), title+":\n")
			body, _, _ := strings.Cut(rest, "\n\n")
			return body
		}
		members := helpCommand.FindAllStringSubmatch(section("Available Commands"), -1)
		for _, member := range members {
			if member[1] != "help" && member[1] != "completion" {
				visit(append(words, member[1])...)
			}
		}
		if examples := section("Examples"); len(members) == 0 && examples == "" {
			t.Errorf("formic %s has no examples", words)
		} else if len(members) == 0 {
			scripts[strings.Join(words, "-")] = script(strings.ReplaceAll(examples, "  formic", "$ formic"))
		}
	}
	visit()
	runScripts(t, scripts)
}
