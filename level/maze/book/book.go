// Package book sets mazes as a PDF: numbered pages, and the answers at the back.
// The same mazes and options give the same bytes.
package book

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/draw"
)

// A Puzzle is a finished maze. A graph must have positions.
type Puzzle struct {
	Maze *maze.Maze
	Note string // printed beside its number
}

// Options say how a book is set.
type Options struct {
	Paper   draw.Paper // A5 or larger
	PerPage int        // from 1 to MaxPerPage
	Solved  bool       // draws the way through each puzzle
	Answers bool       // draws it at the back
	Footer  string     // printed beside each page's number
}

// MaxPerPage is the most puzzles on a page.
const MaxPerPage = 12

// A Summary is what a book came to.
type Summary struct {
	Pages int
	Cell  float64 // the width of the last puzzle's cells, in millimetres
}

// LeastCell is the narrowest cell that a pencil can follow, in millimetres.
const LeastCell = 1.5

// Write writes a book. Its pages are laid out, and turned, to suit the last puzzle, which may be the finest.
// The whole of it is held in memory until then.
func Write(ctx context.Context, w io.Writer, puzzles []Puzzle, o Options) (Summary, error) {
	if len(puzzles) == 0 || o.PerPage < 1 || o.PerPage > MaxPerPage || o.Paper.Short < draw.A5.Short {
		return Summary{}, errors.New("a book needs a maze, from 1 to 12 to a page, and paper of A5 or larger")
	}
	last, err := draw.Vectors(puzzles[len(puzzles)-1].Maze)
	if err != nil {
		return Summary{}, err
	}
	front := turnedLayout(o.Paper, o.PerPage, last)
	b := &book{Fpdf: newDocument(front.page), puzzles: puzzles, footer: o.Footer}
	b.section(ctx, "Maze", front, o.Solved)
	if o.Answers {
		b.section(ctx, "Answer", front.forAnswers(len(puzzles), last), true)
	}
	return Summary{b.PageCount(), front.scale(last) * last.Cell}, b.Output(w)
}

func newDocument(page size) *fpdf.Fpdf {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: page.width, Ht: page.height}})
	pdf.SetCatalogSort(true)
	pdf.SetCreationDate(time.Unix(0, 0).UTC()) // or the library reads the clock
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	pdf.SetTitle("Mazes", false)
	pdf.SetCreator("formic", false)
	// Printers of books want the font embedded. The library writes to the bytes that it is given.
	pdf.AddUTF8FontFromBytes("go", "", slices.Clone(goregular.TTF))
	pdf.SetFont("go", "", 10)
	return pdf
}

// A book is being set. Its document keeps the first error, and does nothing after it.
type book struct {
	*fpdf.Fpdf
	puzzles []Puzzle
	footer  string
}

// section sets every puzzle, from a new page on.
func (b *book) section(ctx context.Context, noun string, l layout, solved bool) {
	for i, p := range b.puzzles {
		d, err := draw.Vectors(p.Maze)
		if b.SetError(errors.Join(err, ctx.Err())); b.Err() {
			return
		}
		if i%l.perPage == 0 {
			b.AddPage()
			y, width := l.page.height-draw.Margin, l.page.width-2*draw.Margin
			b.line(draw.Margin, y, width, 10, strconv.Itoa(b.PageNo()), b.footer)
		}
		var way []int
		if solved {
			way = p.Maze.Solve()
		}
		x, y, scale := l.place(i, d)
		width := max(d.Width*scale-d.Cell*scale, min(l.slot().width, 45)) // from wall to wall, if the words fit
		b.line(x+(d.Width*scale-width)/2, y-1.5, width, 13, fmt.Sprint(noun, " ", i+1), p.Note)
		b.trace(d, way, x, y, scale)
	}
}

// line prints a heading of so many points at the left, and a small grey note at the right.
// They shrink to fit the width.
func (b *book) line(x, y, width, points float64, heading, note string) {
	const notePoints, space = 8, 3
	note = strings.Map(func(r rune) rune {
		if r > 0xffff { // the library refuses these
			return '?'
		}
		return words.Harmless(r)
	}, note)
	b.SetFontSize(points)
	left := b.GetStringWidth(heading)
	b.SetFontSize(notePoints)
	right := b.GetStringWidth(note)
	shrink := min(1, (width-space)/(left+right))
	b.SetFontSize(points * shrink)
	b.SetTextColor(0, 0, 0)
	b.Text(x, y, heading)
	b.SetFontSize(notePoints * shrink)
	b.SetTextColor(90, 90, 90)
	b.Text(x+width-right*shrink, y, note)
}
