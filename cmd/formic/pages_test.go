package main

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/cli"
)

const repository = "../../"

var (
	updatePictures = flag.Bool("update-pictures", false, "remake docs/images")

	fencedBlock = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan    = regexp.MustCompile("`[^`]*`")
	linkTarget  = regexp.MustCompile(`(?:\]\(|\b(?:src|href)=")([^)"\s]+)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\d_ -]`)
)

// files lists what matches the patterns, by paths from the top of the repository.
func files(t *testing.T, patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, _ := filepath.Glob(repository + pattern)
		if len(found) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, name := range found {
			names = append(names, strings.TrimPrefix(filepath.ToSlash(name), repository))
		}
	}
	return names
}

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(repository + page)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// anchors names a page's headings as GitHub does.
func anchors(text string) (names []string) {
	for _, h := range heading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(text, ""), -1) {
		plain := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-")
		name := plain
		for n := 1; slices.Contains(names, name); n++ {
			name = fmt.Sprint(plain, "-", n)
		}
		names = append(names, name)
	}
	return names
}

// TestLinks follows every relative link from the README, which must lead to every page and picture.
func TestLinks(t *testing.T) {
	reached := []string{"README.md"}
	for i := 0; i < len(reached); i++ {
		page := reached[i]
		if path.Ext(page) != ".md" {
			continue
		}
		prose := codeSpan.ReplaceAllString(fencedBlock.ReplaceAllString(readPage(t, page), ""), "")
		for _, link := range linkTarget.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(link[1], ":") {
				continue
			}
			name, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if name != "" {
				target = path.Join(path.Dir(page), name)
			}
			if _, err := os.Stat(repository + target); err != nil {
				t.Errorf("%s links to %s, which is missing", page, link[1])
				continue
			}
			if anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("%s links to %s, which is no heading", page, link[1])
			}
			if !slices.Contains(reached, target) {
				reached = append(reached, target)
			}
		}
	}
	for _, name := range files(t, "*.md", "plugin/*.md", "docs/*.md", "docs/images/*") {
		if !slices.Contains(reached, name) {
			t.Errorf("no link leads from the README to %s", name)
		}
	}
}

func TestREADMEListsEveryCommand(t *testing.T) {
	readme := readPage(t, "README.md")
	eachCommand(cli.Root(), func(_ *cobra.Command, command string) {
		row := regexp.MustCompile("(?m)^\\| \\[`formic " + command + "`\\]\\((docs/.*?\\.md)").FindStringSubmatch(readme)
		if row == nil {
			t.Errorf("the README has no line for formic %s", command)
		} else if !strings.Contains(readPage(t, row[1]), "formic "+command) {
			t.Errorf("%s does not show formic %s", row[1], command)
		}
	})
}

// TestPictures finds each picture's command on the page that shows it. With
// -update-pictures it runs them.
func TestPictures(t *testing.T) {
	pages, scripts := files(t, "docs/*.md"), map[string]string{}
	for _, picture := range files(t, "docs/images/*") {
		name := path.Base(picture)
		if name == "studio.png" { // a screenshot, which the Makefile takes
			continue
		}
		writes := regexp.MustCompile(`(?m)^(?:\$ )?(formic .* ` + regexp.QuoteMeta(name) + `(?: .*)?)$`)
		for _, page := range pages {
			text := readPage(t, page)
			if command := writes.FindStringSubmatch(text); command != nil && strings.Contains(text, "images/"+name) {
				kept, err := filepath.Abs(repository + picture)
				if err != nil {
					t.Fatal(err)
				}
				scripts[name] = fmt.Sprintf("exec %s\ncp %s '%s'\n", command[1], name, strings.ReplaceAll(kept, "'", "''"))
			}
		}
		if scripts[name] == "" {
			t.Errorf("no page shows %s with the command that makes it", picture)
		}
	}
	if *updatePictures {
		runScripts(t, scripts)
	}
}
