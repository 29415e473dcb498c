package mazetool

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool/mazetool/mazesettings"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level/maze/book"
	"github.com/formic-lab/formic/output"
)

// MaxBookCells bounds the memory that a book takes.
const MaxBookCells = 1 << 21

// prepareBooks takes the PDFs from among the outputs, since each holds the whole series.
func (c *command) prepareBooks() (err error) {
	r := output.Request{Disposable: true}
	c.files.Paths = slices.DeleteFunc(c.files.Paths, func(path string) bool {
		isBook := safefile.Extension(path) == ".pdf"
		if isBook {
			r.Paths = append(r.Paths, path)
		}
		return isBook
	})
	if r.Paths == nil && (c.Answers || c.env.Given("per-page")) {
		return errors.New("--answers and --per-page are for a book: add -o book.pdf")
	}
	c.books, err = output.Prepare(c.env.Files, c.formats(), r)
	return err
}

func (c *command) checkBook(path string) error {
	width, height := c.board.Size()
	cells := width * height
	if g := c.board.Graph(); g != nil {
		cells = g.Len()
	}
	switch _, numbered := safefile.ParseNumbering(path); {
	case numbered:
		return errors.New("a book is one file, so leave out the place for a number")
	case c.Paper == "none":
		return errors.New("a book needs paper: use --paper a4, a3, a5 or letter")
	case cells > MaxBookCells/c.count():
		return fmt.Errorf("a book holds at most %s cells: use a smaller --size or --count", words.Number(MaxBookCells))
	}
	return c.layOut(path)
}

func (c *command) writeBook(_ solved, f *output.File) error {
	summary, err := book.Write(f.Context(), f, c.puzzles, book.Options{
		Paper: c.paper(), PerPage: c.PerPage, Solved: c.Solve, Answers: c.Answers,
		Footer: "To make one again: " + c.commandForOne(),
	})
	if err == nil && summary.Cell < book.LeastCell {
		c.env.Warn("the cells in %s are only %.2g mm wide: try larger paper, a smaller size or fewer to a page",
			f.Path, summary.Cell)
	}
	f.Note = words.Count(summary.Pages, "page")
	return err
}

// commandForOne returns the command that makes any one maze of the series from its seed.
// It leaves out the folders of files, which are no business of a book's readers.
func (c *command) commandForOne() string {
	defaults, g := mazesettings.Defaults(), c.ground
	for _, path := range []*string{&g.Graph, &g.Mask} {
		_, *path = filepath.Split(*path)
	}
	carving := c.Table().Changed(defaults.Table()).Without("difficulty", "seed", "solve", "paper", "per-page", "answers")
	args := append(g.table().Changed(new(ground).table()), carving...).Args()
	for i, arg := range args {
		if strings.ContainsAny(arg, ` '"&;()<>|*?#`) {
			args[i] = strconv.Quote(arg)
		}
	}
	return strings.Join(slices.Concat([]string{"formic maze"}, args, []string{"--seed SEED"}), " ")
}
