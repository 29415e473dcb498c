package picture

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/typeface"
)

// An alignment is the number of half widths by which a text lies left of its place.
type alignment int

const (
	alignStart alignment = iota
	alignMiddle
	alignEnd
)

// A text is one line of words.
type text struct {
	words  string
	at     vec     // on the baseline
	size   float64 // in pixels
	align  alignment
	colour color.RGBA
}

func (t text) width() float64 { return float64(font.MeasureString(typeface.New(t.size), t.words)) / 64 }

func (t text) left() float64 { return t.at.x - t.width()*float64(t.align)/2 }

// fitted returns t on one line of the given width: smaller, and then cut short.
func (t text) fitted(width float64) text {
	const longest = 400 // letters; it bounds the search
	letters := []rune(strings.Join(strings.Fields(t.words), " "))
	letters = letters[:min(len(letters), longest)]
	t.words = string(letters)
	if full := t.width(); full > width {
		t.size *= max(0.75, 0.98*width/full)
	}
	for len(letters) > 0 && t.width() > width {
		letters = letters[:len(letters)-1]
		t.words = string(letters) + "…"
	}
	return t
}

func (t text) draw(cv canvas) {
	start := fixed.P(int(math.Round(t.left())), int(math.Round(t.at.y)))
	pen := font.Drawer{Dst: cv.RGBA, Src: image.NewUniform(t.colour), Face: typeface.New(t.size), Dot: start}
	pen.DrawString(t.words)
}

func (t text) write(out io.Writer) {
	if t.words == "" {
		return
	}
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(t.words)) // a Builder never fails
	fmt.Fprintf(out, `<text x="%.1f" y="%.0f" font-family="Go,Helvetica,Arial,sans-serif" font-size="%.1f" text-anchor="%s" fill="%s">%s</text>`+"\n",
		t.at.x, t.at.y, t.size, [...]string{"start", "middle", "end"}[t.align], rgb.Hex(t.colour), escaped.String())
}
