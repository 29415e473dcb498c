package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestPrintedTextCannotSteerATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[31mb":          "a�[31mb",
		"a\u009b2J\x9b2J":     "a�2J�2J",
		"a\r\b\a\x00\x7f":     "a�����",
		"a\u202egnp.exe":      "a�gnp.exe",
		"a\tb\n  ^\n":         "a\tb\n  ^\n",
		"é 3×4 蟻 می\u200cشود": "é 3×4 蟻 می\u200cشود",
	} {
		var got strings.Builder
		n, err := fmt.Fprint(cleanWriter{&got}, text)
		if got.String() != want || n != len(text) || err != nil {
			t.Errorf("%q gives %q, %d, %v", text, got.String(), n, err)
		}
	}
}

func TestNoMessageGoesStraightToAStream(t *testing.T) {
	direct := regexp.MustCompile(`fmt\.Print.*|(Fprint\w*|WriteString)\(os\.Std(out|err).*|os\.Std(out|err)\.Write.*`)
	ownPicture := regexp.MustCompile(`, thumbnail\)|export\.Level\{`)
	paths, _ := filepath.Glob("*.go") // the pattern is sound
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range direct.FindAll(code, -1) {
			if !strings.HasSuffix(path, "_test.go") && !ownPicture.Match(call) {
				t.Errorf("%s: %s: print to stdout or stderr, which clean the text", path, call)
			}
		}
	}
}
