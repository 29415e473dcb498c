package league

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
)

// reserveFeedback gives each part a page in the folder of --feedback, named after its entry.
func (c *tournamentCommand) reserveFeedback() error {
	if c.feedback == "" {
		return nil
	}
	if err := os.MkdirAll(c.feedback, 0o777); err != nil {
		return tool.Failed(fmt.Errorf("--feedback: %w", err))
	}
	taken := map[string]bool{}
	for _, p := range c.parts {
		stem := fileStem(p.Name)
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprint(stem, "-", n)
		}
		taken[strings.ToLower(name)] = true
		p.path = filepath.Join(c.feedback, name+".html")
		if err := c.env.Files.Reserve("--feedback", p.path); err != nil {
			return err
		}
	}
	c.warnOfOtherPages(taken)
	return nil
}

// warnOfOtherPages names what an earlier run may have left, lest it be handed back.
func (c *tournamentCommand) warnOfOtherPages(ours map[string]bool) {
	files, _ := os.ReadDir(c.feedback) // writing will report any fault
	var others []string
	for _, file := range files {
		if stem, isPage := strings.CutSuffix(file.Name(), ".html"); isPage && !ours[strings.ToLower(stem)] {
			others = append(others, file.Name())
		}
	}
	if others != nil {
		c.env.Warn("%s also holds pages that are not of this tournament: %s", c.feedback, listSome(others, mostPlaces))
	}
}

// fileStem keeps only the letters and digits of a name, so that any system takes it.
func fileStem(name string) string {
	const longest = 50 // letters, of up to four bytes
	parts := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(parts) == 0 {
		return "entry"
	}
	letters := []rune(strings.Join(parts, "-"))
	return string(letters[:min(len(letters), longest)])
}

// writeFeedback writes no page after Ctrl-C, since half a tournament is not for handing back.
func (c *tournamentCommand) writeFeedback(ctx context.Context) (failures error) {
	pages := sync.OnceValue(layout)
	for _, p := range c.parts {
		if p.path != "" && ctx.Err() == nil {
			write := func(f *output.File) error { return pages().ExecuteTemplate(f, "own page", p) }
			failures = errors.Join(failures, c.env.Files.Write(ctx, p.path, write))
		}
	}
	return failures
}
