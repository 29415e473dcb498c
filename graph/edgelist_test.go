package graph_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/graph"
)

func TestFilesOfOtherProgramsHaveTheirCounts(t *testing.T) {
	for name, want := range map[string][2]int{
		"grid-tuples.edgelist": {9, 12}, "grid-tuples.tsv": {9, 12}, "petersen.adjlist": {10, 15},
		"petersen-multiline.adjlist": {10, 15}, "id-first.csv": {10, 15}, "dashes.txt": {4, 4},
		"floats.csv": {3, 3}, "hashtags.csv": {5, 4},
	} {
		g, err := read(string(must(os.ReadFile(filepath.Join("testdata", name)))))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := [2]int{g.Len(), g.EdgeCount()}; got != want {
			t.Errorf("%s has %v nodes and edges, want %v", name, got, want)
		}
	}
}

// notations are all the graph of paths.
var notations = []string{
	"1 <-> 2\n2 - 3\n", "1->2\n2->3\n", "1-2\n2-3\n", "1:2\n2:3\n", "1 → 2 → 3\n", "1 -> 2;\n2 -> 3;\n",
	"1 - 2 0.5\n2 - 3 7\n", "1->2 5\n2->3 5\n", "1 -> 2, 5\n2 -> 3, 5\n", "1 -> 2 [label=x]\n2 -> 3: 4\n",
	"2: 1 3\n", "1: 2\n2: 1, 3\n3:\n", "1: [2]\n2: [1, 3]\n3: []\n", "1 : 2\n2 : 3\n",
	"(1, 2)\n(2, 3)\n", "('1', '2'),\n('2', '3', {'w': 1}),\n", "(1 2)\n(2 3)\n", "(1, 2): 0.5\n(2, 3): 1\n",
	"2 1 3\n1\n3\n", "1,2\n2,1,3\n3,2\n", "2 2\n1 {}\n3 {'w': 1}\n1 0\n3 0\n",
	"id,u,v\n7,1,2\n8,2,3\n", ",0,1\n0,1,2\n1,2,3\n2,3,2\n", "Id,Source,Target\n7,1,2\n8,2,3\n",
	"weight,x,y\n0.5,1,2\n7,2,3\n", "id,parent,weight\n1,2,9\n3,2,9\n", "a,b\n1,2.0\n3,2.0\n2,\n", "1,2\n3,2\n2,NA\n",
	"1 2 7\n2 3 1\n", "1 2 0,5\n2 3 1,5\n", "1,2,{'a': 1, 'b': \"O'Neil\"}\n2,3,{}\n", "1 2 red\n2 3 dark red\n",
	"#from to\n1 2 #first\n#1 3\n2 3\n3 #last\n", "source,target\n1,2\n#1,3\n2,3 #last\n", "1,\t2\n2,\t3\n",
	"1-2 3\n2-3 4\n", "1-2: 3\n2-3: 4\n", "1-2,3\n2-3,4\n", "1 - 2, 3\n2 - 3, 4\n", "1->2: 7\n3->2: 7\n", "1-2 (3)\n2-3\n3\n",
	"- 1 - 2\n- 2 - 3\n", "# Edges\n\n* 1-2\n* 2-3\n", "1. 1 - 2\n2. 2 - 3\n", "1) 1 -> 2\n2) 2 -> 3\n", "• 2: 1, 3\n• 1: 2\n",
	"source target\n1 2 red\n2 3 dark red\n", "1 -> 2 red\n2 -> 3 blue\n", "1: 2\n2: 1; 3\n3: 2\n",
	"#a,b,colour\n1,2,#ff0000\n2,3,#00ff00\n", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n",
}

func TestNamesAreWhole(t *testing.T) {
	for text, want := range map[string]string{
		"(0, 0) (0, 1) {}\n":                            "(0, 0)|(0, 1)",
		"((0, 0), (0, 1))\n":                            "(0, 0)|(0, 1)",
		"(0, 0),(0, 1),3\n":                             "(0, 0)|(0, 1)",
		"Lee, A\tKim, B\n":                              "Kim, B|Lee, A",
		"New York - Los Angeles\n":                      "New York|Los Angeles",
		"Oslo -> New York\n":                            "Oslo|New York",
		"New York: Los Angeles\nLos Angeles:\n":         "New York|Los Angeles",
		"New York 1\nLos Angeles {}\nLos Angeles 0\n":   "New York|Los Angeles",
		"Stoke - North,Leeds\n":                         "Leeds|Stoke - North",
		"a-1 b-2\n":                                     "a-1|b-2",
		"db:1 db:2\n":                                   "db:1|db:2",
		"#go #zig\n":                                    "#go|#zig",
		"#go -> #zig\n":                                 "#go|#zig",
		"al -> #go\n#go -> al\n":                        "al|#go",
		"paris -> new york\n":                           "paris|new york",
		"A\u00a0B,C\nC,A B\n":                           "C|A B",
		"#x.py\n# GMT Sat\n# \n#go al #go\nal\n":        "al|#go",
		"D E\n":                                         "D|E",
		"Room #5,Room #6\n":                             "Room #5|Room #6",
		"1.0,2.0\n":                                     "1.0|2.0",
		"1.1,1.10\n":                                    "1.1|1.10",
		"Ann Bob friend\nBob Ann foe\n":                 "Ann|Bob",
		"edge_id,person,friend\n1,Ann,Bob\n2,Bob,Ann\n": "Ann|Bob",
	} {
		if g, err := read(text); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := strings.Join(g.Names, "|"); got != want || g.EdgeCount() != 1 {
			t.Errorf("%q reads as %s, with %d edges", text, got, g.EdgeCount())
		}
	}
}

func TestWeightsAreNotNeighbours(t *testing.T) {
	for text, want := range map[string]int{
		"1 2 3\n2 3 4\n3 4 1\n4 1 2\n":                       4,
		"1 2 3 4\n2 1 3 4\n3 1 2 4\n4 1 2 3\n":               6,
		"#x.py\n# GMT Sat\n# \n1 2 3\n2 3 4\n3 4 1\n4 1 2\n": 6,
		"year month 3\nmonth day 4\n":                        2,
		"ann bob 2020-01-01\nann col w=2\n":                  2,
		"1 1\n2\n3 1\n4\n":                                   1,
		"1 2 3\n1 4\n2 3 4\n":                                3,
	} {
		if g, err := read(text); err != nil || g.EdgeCount() != want {
			t.Errorf("%q: %v, want %d edges", text, err, want)
		}
	}
}

func TestTwoReadingsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"New York Los Angeles {}\n":                 "names with spaces: put tabs or commas",
		"Oslo Rome\nRome New York\n":                "g:2: \"Rome New York\" may hold names with spaces",
		"New York San Jose\nNew York El Paso\n":     "names with spaces",
		"1 2 3\n2 4\n":                              "may be a node and its neighbours",
		"a,knows,b\nb,knows,c\n":                    "headings source and target",
		"id,friend,since\n1,2,3\n2,3,4\n":           "g:1: id may number the edges",
		"source,target\n#go,al\nbo,al\n":            "g:2: \"#go\" may be a name or a comment",
		"a-b\nStoke-on-Trent-b\n":                   "g:2:",
		"u,v\na,b\nb,c\n":                           "may be a title or headings",
		"0 1 4\n1 2 3\n2 3 1\n3 4 2\n4\n":           "may be a node and its neighbours",
		"1 2, 2 3, 3 1\n":                           "may be a node and its neighbours",
		"source target\nNew York Los Angeles {}\n":  "g:2: \"New York Los Angeles\" has more words than there are headings",
		"source target\nOslo Rome\nRome New York\n": "g:3: \"Rome New York\" has more words",
		"a-b 3\na-c 4\n":                            "\"a-b\" may be an edge or a name",
		"edge,weight\nA-B,3\nB-C,4\n":               "may be an edge or a name",
		"a-b red\nb-c blue\n":                       "may be an edge or a name",
		"a-b, b-c\nc-d, d-a\n":                      "may be an edge or a name",
		"a->b b->c\n":                               "may be an edge or a name",
		"a -> b c\nb -> c\n":                        "g:1: \"b c\" may be several neighbours",
		"1 -> 2 3\n2 -> 3\n":                        "may be several neighbours",
		"Ann -> Bob Cat\nCat -> Ann\n":              "may be several neighbours",
		"a: b c\nb: a, c\nc: a\n":                   "\"b c\" may be one name or two",
		"Edges\n- a - b\n- b - c\n":                 "g:1: this line is no item",
		"- a\n  - b\n":                              "g:2: this list is nested",
		"| from | to |\n|---|---|\n| a | b |\n":     "g:1: this is a Markdown table",
		"from | to\n:-- | --:\na | b\n":             "g:2: this is a Markdown table",
		"a -> b, c\n":                               "not plainly two names",
		"a: b, c\nd: e, f\n":                        "a colon may",
		"4 3\n1 2\n2 3\n3 4\n":                      "the numbers of nodes and edges",
		"0 3\n1 {}\n2 {}\n":                         "degrees do not match",
		"IheA@GUAo\n":                               "graph6",
		">>sparse6<<:Fa@x^\n":                       "graph6",
		",a,b\na,0,1\nb,1,0\n":                      "adjacency matrix",
		"0 2.5 3\n2.5 0 0\n3 0 0\n":                 "adjacency matrix",
		"c x\np edge 2 1\ne 1 2\n":                  "not an edge list",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestStatesNameTuplesAndTags(t *testing.T) {
	g := must(read("(0, 0),#go\n(0, 1),#go\n"))
	states, err := graph.ReadStates(strings.NewReader("#start\n(0, 1)\n#go\n"), "s", g)
	if !slices.Equal(states, []uint8{1, 0, 1}) {
		t.Error(g.Names, states, err)
	}
}
