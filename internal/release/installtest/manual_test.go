//go:build install && linux

package installtest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// man returns a page as people see it, but for its spacing.
func man(t *testing.T, folder string, words ...string) string {
	t.Helper()
	out, said, err := try(t, folder, []string{"LC_ALL=C.UTF-8", "MANWIDTH=200"},
		needs.Program(t, "man"), "--warnings", "-M", folder, strings.Join(words, "-"))
	if err != nil || said != "" {
		t.Fatalf("man %s: %v\n%s", words, err, said)
	}
	return squeeze(out)
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

var member = regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`)

// wantManPages wants a page for every command, with all that its --help says.
func wantManPages(t *testing.T, program, folder string, words ...string) {
	t.Helper()
	page := man(t, folder, append([]string{"formic"}, words...)...)
	wantIn(t, page, "formic "+tag)
	help := run(t, folder, nil, slices.Concat([]string{program}, words, []string{"--help"})...)
	description, rest, _ := strings.Cut(help, "\nUsage:\n")
	wantIn(t, page, squeeze(description))
	for section := range strings.SplitSeq(rest, "\n\n") {
		switch title, body, _ := strings.Cut(section, ":\n"); title {
		case "Examples", "Flags", "Global Flags":
			for line := range strings.Lines(body) {
				wantIn(t, page, squeeze(line))
			}
		default:
			for _, found := range member.FindAllStringSubmatch(body, -1) {
				if found[1] != "help" {
					wantManPages(t, program, folder, append(slices.Clone(words), found[1])...)
				}
			}
		}
	}
}

// wantCompletions has each shell load its script, and complete "formic colony tou".
func wantCompletions(t *testing.T, program, folder, bash, zsh, fish string) {
	t.Helper()
	env := []string{"HOME=" + t.TempDir(), "PATH=" + filepath.Dir(program) + ":" + os.Getenv("PATH")}
	const library = "/usr/share/bash-completion/bash_completion"
	if _, err := os.Stat(library); err != nil {
		needs.Missing(t, "bash-completion is not installed")
	}
	for shell, script := range map[string]string{
		"bash": ". " + library + "; . ./" + bash + `; COMP_LINE='formic colony tou'; COMP_WORDS=($COMP_LINE) COMP_CWORD=2 COMP_POINT=${#COMP_LINE}
			$(complete -p formic | grep -o '__[a-z_]*'); echo "${COMPREPLY[@]}"`,
		// Outside its editor zsh cannot show matches, so they are printed as they are offered.
		"zsh": "fpath=($PWD/" + filepath.Dir(zsh) + ` $fpath); autoload compinit; compinit -u -D
			_describe() { print -l $completions }; words=(formic colony tou) CURRENT=3; $_comps[formic]`,
		"fish": "source " + fish + "; complete -C 'formic colony tou'",
	} {
		wantIn(t, run(t, folder, env, needs.Program(t, shell), "-c", script), "tournament")
	}
}
