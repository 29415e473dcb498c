//go:build linux

package main

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/tool/mazetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/video"
)

// A limitRow is a row of a table in docs/limits.md. Only those of flags say where they apply.
type limitRow struct{ where, what, limit string }

// limitRows returns the rows of the table under a heading.
func limitRows(t *testing.T, heading string) (rows []limitRow) {
	_, text, _ := strings.Cut(readPage(t, "docs/limits.md"), "\n## "+heading+"\n")
	_, text, _ = strings.Cut(text, "---|\n")
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.Trim(line, "| \n"), " | ")
		if len(cells) < 2 {
			break
		}
		rows = append(rows, limitRow{cells[0], cells[len(cells)-2], cells[len(cells)-1]})
	}
	if len(rows) == 0 {
		t.Fatalf("docs/limits.md has no rows under %s", heading)
	}
	return rows
}

var (
	numeral = regexp.MustCompile(`\d+(,\d{3})*(\.\d+)?(e\d+)?`)
	quoted  = regexp.MustCompile("`[^`]+`")
)

func numbersIn(text string) (all []*big.Rat) {
	for _, digits := range numeral.FindAllString(text, -1) {
		if n, ok := words.ParseCount(digits); ok {
			all = append(all, n)
		}
	}
	return all
}

func spans(text string) []string {
	all := quoted.FindAllString(text, -1)
	for i, span := range all {
		all[i] = strings.Trim(span, "`")
	}
	return all
}

// wordy is what help calls the arguments that are no size or count.
var wordy = strings.Fields(`FILE DIR NAME NAMES NAME|FILE BRAIN|DIR RULE RULE|FILE SEED URL
	BY COLOUR ENDING EVENT GOAL GRADE HOW KIND LAYER LETTERS LIST MODE NOTE WHERE`)

// valueForms puts a number into an argument that is more than a number.
var valueForms = map[string]string{
	"N/N":   "%s/8",
	"BYTES": "%sT", "LENGTH": "%sm", "TIME": "%s:00:00", "BOX": "0,0,%s,0", "X,Y": "%s,0", "NAME=N": "stride=%s", "STAGES": "4-5:%s",
	"NAME:COUNT": "bat:%s", "FILE[@X,Y]": "room.txt@%s,0",
	"LIST": "wall=%s", "TIME:CHANGE": "%s:rule=RL", "x,y,heading[,rule]": "%s,0,N", "x,y[,colour]": "%s,0", "x,y[,state]": "%s,0",
}

// operands are what a command needs before it looks at its flags.
var operands = map[string]string{"colony build": "forager", "colony tournament": "idle forager", "colony tune": "forager"}

func TestEveryNumberHasALimit(t *testing.T) {
	rows, dir := limitRows(t, "Flags"), t.TempDir()
	formic(t, dir, "cave", "--size", "8", "-o", "dot.png")
	used := map[string]bool{}
	var walk func(cmd *cobra.Command)
	walk = func(cmd *cobra.Command) {
		command := strings.TrimPrefix(cmd.CommandPath(), "formic ")
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			argument, _ := pflag.UnquoteUsage(flag)
			listed := false
			for _, row := range rows {
				for _, typed := range spans(row.what) {
					if slices.Contains(spans(row.where), command) && strings.HasSuffix(typed, "--"+flag.Name) {
						listed, used[row.where+typed] = true, true
						refusesPast(t, dir, command+" "+operands[command]+" "+typed, argument, numbersIn(row.limit)[0])
					}
				}
			}
			if !listed && flag.Value.Type() != "bool" && !slices.Contains(wordy, argument) {
				t.Errorf("%s --%s %s has no row in docs/limits.md; if it takes no number, add %[3]s to wordy", command, flag.Name, argument)
			}
		})
		for _, member := range cmd.Commands() {
			walk(member)
		}
	}
	walk(cli.Root())
	for _, row := range rows {
		for _, typed := range spans(row.what) {
			if !used[row.where+typed] {
				t.Errorf("docs/limits.md lists %s for %s, which has no such flag", typed, row.where)
			}
		}
	}
}

// refusesPast gives the flag that ends a command one more than its limit.
func refusesPast(t *testing.T, dir, command, argument string, limit *big.Rat) {
	value := new(big.Rat).Add(limit, big.NewRat(1, 1)).FloatString(0)
	if form, ok := valueForms[argument]; ok {
		value = fmt.Sprintf(form, value)
	}
	got := capped(t, dir, nil, strings.Fields(command+"="+value)...)
	told := numbersIn(strings.Replace(got.stderr, `"`+value+`"`, "", 1))
	if !got.refused() || got.stdout != "" || !slices.ContainsFunc(told, func(n *big.Rat) bool { return n.Cmp(limit) == 0 }) {
		t.Errorf("%s=%s should be refused with the limit, %s: %v", command, value, limit.RatString(), got)
	}
}

func TestTotalsAreTrue(t *testing.T) {
	totals := map[string]int64{
		"Painted cells in one run of an RLE": pattern.MaxRun,

		"Colours of a rule": ant.MaxColours, "States of a rule": ant.MaxStates,
		"Rules in a sweep": search.MaxCandidates, "Rules in a list": search.MaxListed,
		"Steps before a certificate's proof": analysis.MaxCertifiedSteps, "Cells in a certificate": analysis.MaxCertifiedCells,
		"The same for several ants, or version 1": analysis.MaxPlainSteps,
		"Painted cells for Golly":                 golly.MaxCells,
		"States of a brain":                       colony.MaxStates, "Side of a world": colony.MaxSide,
		"Files of a brain": lang.MaxFiles, "Steps to compile a brain": lang.MaxWork,
		"Brains in a tournament": tournament.MaxEntries, "Matches in a tournament": tournament.MaxMatches,
		"States of a cell": life.MaxStates, "Nodes of a graph": graph.MaxNodes, "Edges of a graph": graph.MaxEdges,
		"Cells of a maze": maze.MaxCells, "Cells of a book of mazes": mazetool.MaxBookCells, "Load cases": shape.MaxCases,
		"Side of a picture": picture.MaxLength, "Pixels of a picture": picture.MaxPixels,
		"Frames of a film": output.MaxFrames, "Frames a second in a GIF": video.MaxGIFFPS,
		"Cells as PBM, PGM or text": pattern.MaxDenseCells, "Cells of an OBJ mesh": picture.MaxMeshCells,
		"Rows of a trace": anttool.MaxTraceRows,
	}
	for _, row := range limitRows(t, "Totals") {
		if want := totals[row.what]; numbersIn(row.limit)[0].Cmp(big.NewRat(want, 1)) != 0 {
			t.Errorf("%s: docs/limits.md says %s, and the code %d", row.what, row.limit, want)
		}
	}
}
