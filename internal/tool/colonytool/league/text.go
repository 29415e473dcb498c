package league

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/formic-lab/formic/internal/words"
)

// crossColumns keeps a block of the cross table within a terminal.
const crossColumns = 15

// Text returns the report for a terminal. The standings come last, where a long cross
// table does not push them out of sight.
func (r *Report) Text(journal string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s.\n", r.title(), r.setting())
	heads := []string{"", "entry", "points", "won", "drawn", "lost", "share", "95% interval"}
	if r.tournament.Plan().Gauntlet {
		heads[1] = "against"
	} else {
		r.crossTable(&text)
	}
	table := [][]string{heads}
	for _, row := range r.rows() {
		line := []string{"", row.Name}
		if row.Rank > 0 {
			line[0] = strconv.Itoa(row.Rank)
		}
		for _, n := range []int{row.Points, row.Won, row.Drawn, row.Lost} {
			line = append(line, words.Number(n))
		}
		table = append(table, append(line, share(row.Record), interval(row.Record)))
	}
	align(&text, table, 2)
	fmt.Fprintf(&text, "\n%s\n", r.method())
	for _, names := range r.Alike {
		fmt.Fprintf(&text, "The same brain after shrinking: %s.\n", words.List(names, "and"))
	}
	var absent []string
	for _, absentee := range r.LeftOut {
		absent = append(absent, words.OneLine(absentee.Source))
	}
	if absent != nil {
		fmt.Fprintf(&text, "Left out: %s.\n", words.Clip(words.List(absent, "and"), 400))
	}
	if r.resumed > 0 {
		fmt.Fprintf(&text, "%s already held %s.\n", journal, words.Count(r.resumed, "match"))
	}
	return text.String()
}

func (r *Report) crossTable(text *strings.Builder) {
	text.WriteString("\nEach row's percentage of the points against each column:")
	for first := 0; first < len(r.standings); first += crossColumns {
		columns := r.standings[first:min(first+crossColumns, len(r.standings))]
		table := [][]string{{"", ""}}
		for i := range columns {
			table[0] = append(table[0], fmt.Sprintf("%3d", first+i+1))
		}
		for i, s := range r.standings {
			line := []string{strconv.Itoa(i + 1), words.Clip(r.name(s), 30)}
			for _, foe := range columns {
				if record, met := s.Against[foe.Entry]; met {
					line = append(line, strconv.Itoa(percent(record)))
				} else {
					line = append(line, "-")
				}
			}
			table = append(table, line)
		}
		align(text, table, 1)
	}
}

// align writes an empty line and a table, whose second column is names and the rest numbers.
func align(text *strings.Builder, table [][]string, gap int) {
	widths := make([]int, len(table[0]))
	for _, line := range table {
		for i, cell := range line {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	text.WriteByte('\n')
	for _, line := range table {
		var cells []string
		for i, cell := range line {
			if i == 1 {
				cells = append(cells, runewidth.FillRight(cell, widths[i]))
			} else if widths[i] > 0 {
				cells = append(cells, runewidth.FillLeft(cell, widths[i]))
			}
		}
		text.WriteString(strings.Join(cells, strings.Repeat(" ", gap)) + "\n")
	}
}
