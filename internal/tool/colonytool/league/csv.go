package league

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

// WriteCSV writes a row for each entry: its standing, and then its share against each entry.
func (r *Report) WriteCSV(w io.Writer) error {
	table := [][]string{strings.Fields("rank entry points won drawn lost food food_against share low high")}
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', 4, 64) }
	for _, s := range r.standings {
		table[0] = append(table[0], "against "+r.name(s))
		line := []string{strconv.Itoa(s.Rank), asText(r.name(s))}
		for _, n := range []int{s.Points, s.Won, s.Drawn, s.Lost, s.Food, s.FoodAgainst} {
			line = append(line, strconv.Itoa(n))
		}
		line = append(line, decimal(s.Share), decimal(s.Low), decimal(s.High))
		for _, foe := range r.standings {
			if record, met := s.Against[foe.Entry]; met {
				line = append(line, decimal(record.Share))
			} else {
				line = append(line, "")
			}
		}
		table = append(table, line)
	}
	return csv.NewWriter(w).WriteAll(table)
}

// misread is what a spreadsheet would take for a formula, a number, a date or a truth.
var misread = lazy.Compile(`(?i)^[\s=+@'-]|^(true|false|([\d\s.,:/%$()e+-]|` +
	`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d)+)$`)

func asText(name string) string {
	if misread().MatchString(name) {
		return "'" + name
	}
	return name
}
