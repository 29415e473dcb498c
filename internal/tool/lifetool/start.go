package lifetool

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/internal/tool/graphs"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/life/rulefile"
	"github.com/formic-lab/formic/pattern"
)

// opensPattern tells pictures, gzip, Life's files and drawings in text from a list of nodes.
var opensPattern = lazy.Compile(`^\x{FEFF}?(?:.PNG|\x1f|\s*(?i:#Life 1\.0|#MCell|\[M2])|` +
	`P[1-7]\s+(?:#|\d+\s+\d+\s|WIDTH)|` +
	`(?:#.*\n|\s)*x\s*=|(?:!.*\n|\s)*(?:\.[.#*oO\d]*|[#*oO][#*oO\d]*\.[.#*oO\d]*|#+)\s*(?:\n[.#*oO!]|$))`)

// opensBits knows a drawing in 0 and 1 by a row that is no node's number.
var opensBits = lazy.Compile(`^\x{FEFF}?(?:[01]*\s*\n)*0[01]+\s*\n[01\s]*$|^\x{FEFF}?(?:[01]*\s*\n)+0[01]+$`)

// A start is what --start holds, if anything: a pattern, or a list of nodes to read once there is a graph.
type start struct {
	pattern *rle.Start
	nodes   io.Reader
}

// patterns returns the starts that have names.
func patterns() []life.Pattern { return append(life.Patterns(), clocks) }

var clocks = life.Pattern{Name: wireworldStart, About: "two clocks and a gate", RLE: rulefile.WireworldClocks}

// FindPattern returns the start of a name or an apgcode.
func FindPattern(name string) (life.Pattern, bool) {
	if strings.EqualFold(name, clocks.Name) {
		return clocks, true
	}
	return life.FindPattern(name)
}

func patternNames() (names []string) {
	for _, p := range patterns() {
		names = append(names, p.Name)
	}
	return names
}

// isStart reports whether text, which was given as a rule, belongs after --start.
func isStart(text string) bool {
	_, named := FindPattern(text)
	return named || slices.Contains([]string{".rle", ".cells", ".lif", ".mc", ".mcl", ".gz"}, safefile.Extension(text))
}

// openStart opens a file, or else the pattern of that name, and returns its first bytes too.
func (c *command) openStart() (in io.Reader, head []byte, err error) {
	if p, named := FindPattern(c.start); named && !safefile.Taken(c.start) {
		return strings.NewReader(p.RLE), []byte(p.RLE), nil
	}
	in, head, err = cells.Open(c.env.Files, c.start)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(c.start, `./\`) {
		err = fmt.Errorf("%w; the built-in patterns are %s", err, words.List(patternNames(), "and"))
	}
	return in, head, err
}

// readStart reads --start.
func (c *command) readStart() (s start, err error) {
	if c.start == "" {
		return s, nil
	}
	in, head, err := c.openStart()
	switch {
	case err != nil:
	case bytes.HasPrefix(head, []byte(ant.SnapshotMagic)):
		err = fmt.Errorf("%s is a snapshot of ants: use RLE, text, PNG or NetPBM", c.start)
	case c.Graph == "" || safefile.Extension(c.start) == ".rle",
		opensPattern().Match(head) || graphs.IsTiling(c.Graph) && opensBits().Match(head):
		s.pattern, err = c.readPattern(in)
	default:
		s.nodes = in
	}
	if err != nil {
		return s, tool.Failed(err)
	}
	return s, c.readRule() // which may now be the file's
}

// updatedAs returns the extensions of the outputs that may replace a start of that format.
func updatedAs(format pattern.Format) []string {
	switch format {
	case pattern.RLE:
		return []string{".rle"}
	case pattern.Macrocell:
		return []string{".mc", ".gz"}
	}
	return nil
}

// readPattern takes a file's rule unless one was typed, and on squares any edges that the flags leave open.
func (c *command) readPattern(in io.Reader) (*rle.Start, error) {
	options := pattern.Options{Colours: c.rule.States, Palette: c.Palette.Colours}
	if c.Graph != "" {
		options.MaxCells = 1 << 24
	}
	options.Trees = c.Graph == "" && !c.Soup.Given
	p, err := pattern.Read(in, c.start, options)
	if err != nil {
		return nil, err
	}
	if c.Graph == "" && p.Box.Size().Z > 1 {
		return nil, fmt.Errorf("%s has layers, but the grid is flat: keep one", c.start)
	}
	own := rle.RuleOf(p)
	if own != "" && len(c.env.Args) == 0 {
		name, _, _ := strings.Cut(p.Rule, ":") // with any History, which may have a file
		if err := c.findRuleFile(strings.TrimSpace(name)); err != nil {
			return nil, err
		}
		c.Rule = cmp.Or(c.fileRuleName(), own)
		c.rule, err = c.parseRule()
		if err != nil {
			return nil, fmt.Errorf("%s: %w; a rule on the command line replaces the file's", c.start, err)
		}
	}
	// Only a whole pattern of Life's is brought up to date by this run.
	_, err = life.ParseRule(cmp.Or(own, c.Rule))
	if (err == nil || strings.EqualFold(cmp.Or(own, c.Rule), c.fileRuleName())) && c.window == "" {
		c.env.Files.AllowUpdate(c.start, updatedAs(p.Format)...)
	}
	onSquares := c.Graph == "" || strings.EqualFold(c.Graph, "square")
	s, err := rle.Decode(p, c.rule.OnGrid, onSquares && c.World != "plane" && (c.World == "" || c.size == nil))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.start, err)
	}
	if s.Topology != life.Plane {
		c.adoptEdges(s.Edges)
	}
	return s, nil
}
