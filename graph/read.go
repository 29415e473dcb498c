package graph

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/textfile"
)

// MaxFileBytes is the size of the largest file that is read.
const MaxFileBytes = 128 << 20

// maxNameBytes tells a file without line ends from a graph of one node.
const maxNameBytes = 64 << 10

var opensDOT = lazy.Compile(`(?i)^(?:\s|//.*|#.*|(?s:/\*.*?\*/))*(?:strict\s+)?(?:di)?graph(?:\s+[^\s{"]+|\s*"[^"]*")?\s*(?://.*\s*)*\{`)

// Read reads an edge or adjacency list, DOT or GraphML, and tells which from the content. The name is
// only for messages. Directions and weights are ignored. Nodes are numbered in the order
// of their names, shorter ones first, so the order of a file's lines does not matter.
// The graph has positions only if the file gives one for every node.
func Read(r io.Reader, name string) (*Graph, error) {
	text, err := readText(r)
	b := builder{index: map[string]int32{}, places: map[int32]Point{}}
	switch start := strings.TrimSpace(text); {
	case err != nil:
	case strings.HasPrefix(start, "<"):
		err = b.readGraphML(text)
	case opensDOT().MatchString(start):
		err = b.readDOT(text)
	case strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") || opensOther().MatchString(start):
		err = errors.New("this is not an edge list, DOT or GraphML: save the graph as one of those")
	default:
		err = b.readEdges(text)
	}
	var g *Graph
	if err == nil {
		g, err = b.graph()
	}
	return g, located(name, err)
}

// opensOther knows GML, Pajek, LEDA and DIMACS, which would pass for edge lists.
var opensOther = lazy.Compile(`(?i)^(?:(?:creator |version |c\b|[#%]).*\s+)*` +
	`(?:graph\s*\[|\*vertices|\*network|leda\.graph|p \pL+ \d+ \d+)`)

func readText(r io.Reader) (string, error) {
	data, err := textfile.Read(r, MaxFileBytes)
	switch {
	case errors.Is(err, textfile.ErrTooLarge):
		return "", fmt.Errorf("the file is past the limit of %d MiB: use a smaller graph", MaxFileBytes>>20)
	case err != nil:
		return "", err
	case bytes.IndexByte(data, 0) >= 0:
		return "", errors.New("this is not text: unpack it, or save it as UTF-8")
	}
	// An accent may be saved apart from its letter, and is the same name.
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(norm.NFC.Bytes(data)))
	return strings.ReplaceAll(text, "\u00a0", " "), nil
}

// A lineError is a fault at one line of a file.
type lineError struct {
	line    int
	message string
}

func (e lineError) Error() string { return fmt.Sprintf("%d: %s", e.line, e.message) }

func located(name string, err error) error {
	if err == nil {
		return nil
	} else if errors.As(err, new(lineError)) {
		return fmt.Errorf("%s:%w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// A builder gathers a graph by its nodes' names.
type builder struct {
	index  map[string]int32
	names  []string
	places map[int32]Point
	edges  [][2]int32
}

func (b *builder) node(name string) int32 {
	v, known := b.index[name]
	if !known {
		v = int32(len(b.names))
		b.index[name], b.names = v, append(b.names, name)
	}
	return v
}

func (b *builder) graph() (*Graph, error) {
	if len(b.names) == 0 {
		return nil, errors.New("there are no nodes: write an edge on each line, as in a,b")
	}
	names := slices.SortedFunc(slices.Values(b.names), func(p, q string) int { return cmp.Or(len(p)-len(q), strings.Compare(p, q)) })
	if longest := names[len(names)-1]; len(longest) > maxNameBytes {
		return nil, fmt.Errorf("the name %.20q... is over %s: write an edge on each line, as in a,b", longest, textfile.Amount(maxNameBytes))
	}
	moved := make([]int32, len(names))
	for v, name := range names {
		moved[b.index[name]] = int32(v)
	}
	for i, e := range b.edges {
		b.edges[i] = [2]int32{moved[e[0]], moved[e[1]]}
	}
	g, err := New(len(names), b.edges)
	if err != nil {
		return nil, err
	}
	g.Names = names
	spread := false // editors leave nodes in a heap until they are asked to lay them out
	for _, p := range b.places {
		spread = spread || p != b.places[0]
	}
	if spread && len(b.places) == len(names) {
		g.Positions = make([]Point, len(names))
		for v, p := range b.places {
			g.Positions[moved[v]] = p
		}
	}
	return g, nil
}

// parseCoordinate rounds to millionths of millionths, so that no length is too small to divide by.
func parseCoordinate(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return math.Round(x*1e12) / 1e12, err == nil && math.Abs(x) <= 1e15
}
