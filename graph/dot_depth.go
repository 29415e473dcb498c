package graph

import (
	"fmt"
	"strings"
)

// The DOT parser recurses for each subgraph, and for each edge of a chain such as a -- b -- c.
// A browser's stack holds a few thousand of those calls.
const (
	maxSubgraphDepth = 100
	usualChain       = 100   // edges, after which a chain is cut at a node
	maxChain         = 1_000 // edges, for a chain of subgraphs, which has no node to be cut at
)

// A dotBlock is what has been seen between a pair of braces.
type dotBlock struct {
	outer, links int    // the edges of the chains that lead to the block; and to here
	ends         int    // the nodes and subgraphs since the last edge
	node         string // the last of those; empty for a subgraph
}

// shallowDOT returns the same graph with its long chains cut up, as in "a -- b; b -- c".
// It refuses what would still be too deep, and leaves all other faults to the parser.
func shallowDOT(text string) (string, error) {
	var cut strings.Builder
	copied, previous := 0, ""
	blocks := []dotBlock{{}}
	for at := 0; at < len(text); {
		token := dotToken(text[at:])
		b := &blocks[len(blocks)-1]
		switch {
		case token[0] <= ' ' || token[0] == '#' || token[0] == '/':
			at += len(token)
			continue
		case token == "{":
			b.ends, b.node = b.ends+1, ""
			blocks = append(blocks, dotBlock{outer: b.links, links: b.links})
		case token == "}":
			blocks = blocks[:max(1, len(blocks)-1)]
		case token == "--" || token == "->":
			if b.ends > 1 { // another statement has begun
				b.links = b.outer
			}
			if b.links > b.outer && b.links >= usualChain && b.node != "" {
				cut.WriteString(text[copied:at] + ";" + b.node + " ")
				copied, b.links = at, b.outer
			}
			b.links, b.ends = b.links+1, 0
		case token == ":" || previous == ":": // a port
		case strings.EqualFold(token, "subgraph") || strings.EqualFold(previous, "subgraph"):
		default:
			b.ends, b.node = b.ends+1, token
		}
		if fault := depthFault(len(blocks)-2, b.links); fault != "" {
			return "", lineError{1 + strings.Count(text[:at], "\n"), fault}
		}
		at, previous = at+len(token), token
	}
	if copied == 0 {
		return text, nil
	}
	return cut.String() + text[copied:], nil
}

func depthFault(subgraphs, links int) string {
	switch {
	case subgraphs > maxSubgraphDepth:
		return fmt.Sprintf("subgraphs are nested more than %d deep: flatten them", maxSubgraphDepth)
	case links > maxChain:
		return fmt.Sprintf("more than %d subgraphs are chained: write several statements", maxChain)
	}
	return ""
}

// dotToken returns the name, comment, edge or single byte that a text starts with.
func dotToken(text string) string {
	through := func(from int, end string) string {
		if i := strings.Index(text[from:], end); i >= 0 {
			return text[:from+i+len(end)]
		}
		return text
	}
	n := 1
	switch c := text[0]; {
	case strings.HasPrefix(text, "--") || strings.HasPrefix(text, "->"):
		n = 2
	case c == '#' || strings.HasPrefix(text, "//"):
		return through(1, "\n")
	case strings.HasPrefix(text, "/*"):
		return through(2, "*/")
	case c == '"':
		for ; n < len(text) && text[n] != '"'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		n++
	case c == '<':
		for open := 1; n < len(text) && open > 0; n++ {
			switch text[n] {
			case '<':
				open++
			case '>':
				open--
			}
		}
	case c == '-' || inDOTName(c):
		for n < len(text) && inDOTName(text[n]) {
			n++
		}
	}
	return text[:min(n, len(text))]
}

func inDOTName(c byte) bool {
	return c == '_' || c == '.' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
