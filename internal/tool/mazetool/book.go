package mazetool

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/mazetool/mazesettings"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/book"
	"github.com/formic-lab/formic/output"
)

// MaxBookCells bounds the memory that a book takes.
const MaxBookCells = 1 << 21

func isBook(path string) bool { return safefile.Extension(path) == ".pdf" }

// fitBook gives a book the count and the size that fill its pages, unless those are given.
// A mask, a graph from a file, the cube and the sphere have shapes of their own.
func (c *command) fitBook() (err error) {
	if !slices.ContainsFunc(c.files.Paths, isBook) {
		return nil
	}
	if c.files.Count == 0 && c.PerPage > 1 {
		c.files.Count = c.PerPage
	}
	flat := slices.Contains([]string{"", "square", "hex", "triangle", "voronoi", "penrose"}, strings.ToLower(c.Graph))
	if c.Size.Given || c.Mask != "" || !flat {
		return nil
	}
	cell := 7.5 / math.Sqrt(math.Sqrt(float64(c.PerPage))) // in millimetres
	width, height := book.Room(c.paper(), c.PerPage)
	c.fill = [2]float64{width / cell, height / cell}
	if g := c.board.Graph(); g != nil { // its rows and columns are not a cell apart
		view, err := plot.Frame(g, 0)
		if err != nil {
			return err
		}
		c.fill[0] *= graphSide * view.CellWidth() / float64(view.Width)
		c.fill[1] *= graphSide * view.CellWidth() / float64(view.Height)
	}
	c.Size.Value, c.Size.Given = c.sizeOf(c.count()-1), true // the largest, for the checks
	c.board, err = c.build(c.env.Files, nil, c.options.Seed, true)
	return err
}

// grows reports whether the mazes go from small to large.
func (c *command) grows() bool { return c.fill[0] > 0 && c.Difficulty == maze.Rising && c.count() > 1 }

// sizeOf returns the size of maze i of a book that fills its pages.
func (c *command) sizeOf(i int) []int64 {
	share := 1.0
	if c.grows() {
		share = 0.4 + float64(i)/float64(c.count()-1)
	}
	return []int64{max(int64(share*c.fill[0]), 2), max(int64(share*c.fill[1]), 2)}
}

// note returns what is printed beside a maze: its difficulty, and what the footer's command needs.
func (c *command) note(m solved) string {
	size := ""
	if c.grows() {
		size = fmt.Sprintf("size %dx%d, ", c.Size.Value[0], c.Size.Value[1])
	}
	return fmt.Sprintf("Difficulty %d, %sseed %s", m.rating.Difficulty, size, c.seedText(m))
}

// seedText gives the seed of a book's maze as it was typed, if it was, since its number may have 20 digits.
func (c *command) seedText(m solved) string {
	if c.books.Has() && c.Seed != "" && m.seed == tool.SeedOf(c.Seed) {
		return words.Shell(c.Seed)
	}
	return strconv.FormatUint(m.seed, 10)
}

// prepareBooks takes the PDFs from among the outputs, since each holds the whole series.
func (c *command) prepareBooks() (err error) {
	r := output.Request{Disposable: true}
	c.files.Paths = slices.DeleteFunc(c.files.Paths, func(path string) bool {
		if isBook(path) {
			r.Paths = append(r.Paths, path)
		}
		return isBook(path)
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
	blanks := "--seed SEED -o maze.pdf"
	if c.grows() {
		g.Size, blanks = new(ground).Size, "--size SIZE "+blanks
	}
	args := append(g.table().Changed(new(ground).table()), carving...).Args()
	for i, arg := range args {
		args[i] = words.Shell(arg)
	}
	return strings.Join(slices.Concat([]string{"formic maze"}, args, []string{blanks}), " ")
}
