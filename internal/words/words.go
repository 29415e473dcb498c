// Package words reads and writes numbers and lists as people do.
package words

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// Number groups the digits of n in threes.
func Number[N int | int64](n N) string { return group(strconv.FormatInt(int64(n), 10)) }

func group(text string) string {
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Count returns n and the noun, which takes an s unless n is 1.
func Count[N int | int64](n N, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "ch") {
		noun += "e"
	}
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Big is [Number] for one of any size.
func Big(n *big.Int) string { return group(n.String()) }

// CountBig is [Count] for a number of any size.
func CountBig(n *big.Int, noun string) string {
	if n.IsInt64() {
		return Count(n.Int64(), noun)
	}
	return Big(n) + strings.TrimPrefix(Count(0, noun), "0")
}

// List joins items with commas, and the last with a word such as "and".
func List(items []string, word string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + word + " " + items[last]
}

// Clip shortens text to at most that many characters.
func Clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-3]) + "..."
	}
	return text
}

// Distance counts the slips of typing from a to b: a byte added, dropped or changed, or
// two neighbours swapped.
func Distance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(above[j], row[j], above[j+1]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Figure gives a number to so many digits, with an exponent only if it needs one.
func Figure(v float64, digits int) string {
	text := strconv.FormatFloat(v, 'g', digits, 64)
	if short, _ := strconv.ParseFloat(text, 64); short >= 1 && short < 1e7 {
		return strconv.FormatFloat(short, 'f', -1, 64)
	}
	return text
}

// Roughly writes a number to three figures, as in 2.5k or 340M.
func Roughly(n float64) string {
	units := []string{"", "k", "M", "G", "T", "P", "E"}
	for n >= 999.5 && len(units) > 1 {
		n, units = n/1000, units[1:]
	}
	return fmt.Sprintf("%.3g%s", n, units[0])
}

// Harmless replaces a character that could steer a terminal.
func Harmless(r rune) rune {
	if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return unicode.ReplacementChar
	}
	return r
}

// OneLine makes a name harmless, and keeps it to its line, and to its column in a table.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return Harmless(r)
	}, text)
}
