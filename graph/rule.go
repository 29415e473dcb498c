package graph

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/life"
)

// Whole is all of a node's neighbours, in the units of a [Range] of shares.
const Whole = 1_000_000

// A Range holds the numbers of live neighbours from Least to Most, both included.
type Range struct {
	Least, Most int
	// Share means that they count parts in [Whole] of the neighbours. A node without
	// any has a share of 0.
	Share bool
}

func (r Range) holds(live, degree int) bool {
	if !r.Share {
		return r.Least <= live && live <= r.Most
	}
	share, all := int64(live)*Whole, int64(max(degree, 1))
	return int64(r.Least)*all <= share && share <= int64(r.Most)*all
}

// A Rule is a [life.Rule] for nodes with any number of neighbours.
type Rule struct {
	Birth, Survival []Range
	States          int
	// Neighbourhood is the suffix, for whoever builds the graph. Every edge counts.
	Neighbourhood life.Neighbourhood
}

// Next is the definition of the rule: it returns the state that follows.
func (r Rule) Next(state uint8, live, degree int) uint8 {
	holds := func(n Range) bool { return n.holds(live, degree) }
	switch {
	case state == 0 && !slices.ContainsFunc(r.Birth, holds):
		return 0
	case state == 0 || state == 1 && slices.ContainsFunc(r.Survival, holds):
		return 1
	}
	return uint8((int(state) + 1) % r.States)
}

var (
	listRule = lazy.Compile(`^([BS])([-0-9.,%]*)/?([BS])([-0-9.,%]*)(?:/[CG]?([0-9]+))?([HV]?)$`)
	suffixes = map[string]life.Neighbourhood{"H": life.Hexagonal, "V": life.VonNeumann}
)

const listMarks = "-.,%"

// ParseRule reads the counting rules of [life.ParseRule], and also rules whose numbers are lists:
// B5-7,12/S9- counts neighbours, and B30-45%/S0.5- takes shares of them. In a rule without
// any comma, dash, point or percent sign, each digit is a count of its own.
func ParseRule(text string) (r Rule, err error) {
	m := listRule().FindStringSubmatch(strings.ToUpper(strings.Join(strings.Fields(text), "")))
	if m == nil || m[1] == m[3] {
		return fromGrid(text)
	} else if m[1] == "S" {
		m[2], m[4] = m[4], m[2]
	}
	r.States, r.Neighbourhood = 2, suffixes[m[6]]
	if m[5] != "" {
		if r.States, _ = strconv.Atoi(m[5]); r.States < 2 || r.States > life.MaxStates {
			return r, fmt.Errorf("rule %.60q: use from 2 to %d states", text, life.MaxStates)
		}
	}
	digits := !strings.ContainsAny(m[2]+m[4], listMarks)
	if r.Birth, err = parseRanges(m[2], digits); err == nil {
		r.Survival, err = parseRanges(m[4], digits)
	}
	if err != nil {
		return r, fmt.Errorf("rule %.60q: %w", text, err)
	}
	return r, nil
}

func fromGrid(text string) (Rule, error) {
	grid, err := life.ParseRule(text)
	if grid.Definition != nil {
		return Rule{}, fmt.Errorf("rule %.60q needs the square grid: on a graph, a rule only counts neighbours", text)
	}
	if err != nil && strings.ContainsAny(text, ",%.") {
		return Rule{}, fmt.Errorf("rule %.60q: write births and survivals as lists, as in B5-7,12/S9- or B30-45%%/S20-50%%", text)
	}
	r := Rule{States: grid.States, Neighbourhood: grid.Neighbourhood}
	for n := range 64 {
		if grid.Birth>>n&1 != 0 {
			r.Birth = append(r.Birth, Range{Least: n, Most: n})
		}
		if grid.Survival>>n&1 != 0 {
			r.Survival = append(r.Survival, Range{Least: n, Most: n})
		}
	}
	return r, err
}

func parseRanges(list string, digits bool) (ranges []Range, err error) {
	items := strings.FieldsFunc(list, func(c rune) bool { return c == ',' })
	if digits {
		items = strings.Split(list, "")
		if !slices.IsSorted(items) && strings.ContainsAny(list[:1], "12") || strings.Contains(list, "11") {
			return nil, fmt.Errorf("%s may be digits or a count above 9: put a comma after each count", list)
		}
	}
	for _, item := range items {
		r, err := parseRange(item)
		if err != nil {
			return nil, fmt.Errorf("%.20s: %w", item, err)
		}
		ranges = append(ranges, r)
	}
	return ranges, nil
}

func parseRange(item string) (Range, error) {
	r, unit := Range{Most: MaxNodes}, 1.0
	if strings.Contains(item, "%") {
		r, unit = Range{Most: Whole, Share: true}, Whole/100
	} else if strings.Contains(item, ".") {
		r, unit = Range{Most: Whole, Share: true}, Whole
	}
	low, high, dashed := strings.Cut(item, "-")
	if !dashed {
		high = low
	}
	for i, end := range []*int{&r.Least, &r.Most} {
		text := []string{low, high}[i]
		if text == "" && item != "-" {
			continue
		}
		x, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
		if err != nil || x < 0 {
			return r, errors.New("write a count, a range such as 4-6 or 9-, or shares such as 30-45%")
		} else if x*unit > float64(r.Most) {
			return r, errors.New("no node has so many neighbours: use a smaller count, or a share up to 100%")
		}
		*end = int(math.Round(x * unit))
	}
	if r.Least > r.Most {
		return r, errors.New("put the smaller number first")
	}
	return r, nil
}

func (r Range) String() string {
	number, mark, most := strconv.Itoa, "", MaxNodes
	if r.Share {
		mark, most = "%", Whole
		number = func(n int) string { return strconv.FormatFloat(float64(n)/(Whole/100), 'f', -1, 64) }
	}
	switch r.Most {
	case r.Least:
		return number(r.Least) + mark
	case most:
		return number(r.Least) + mark + "-"
	}
	return number(r.Least) + "-" + number(r.Most) + mark
}

// String spells the rule so that [ParseRule] reads it back.
func (r Rule) String() string {
	var lists [2][]string
	digits := true
	for i, ranges := range [][]Range{r.Birth, r.Survival} {
		for j, n := range ranges {
			lists[i] = append(lists[i], n.String())
			digits = digits && len(lists[i][j]) == 1 && (j == 0 || ranges[j-1].Least < n.Least)
		}
	}
	text := "B" + strings.Join(lists[0], ",") + "/S" + strings.Join(lists[1], ",")
	if digits {
		text = strings.ReplaceAll(text, ",", "")
	} else if !strings.ContainsAny(text, listMarks) {
		text += ","
	}
	if r.States > 2 {
		text += "/C" + strconv.Itoa(r.States)
	}
	for suffix, neighbourhood := range suffixes {
		if neighbourhood == r.Neighbourhood {
			text += suffix
		}
	}
	return text
}

// CheckOn refuses a count that no node of g could reach.
func (r Rule) CheckOn(g *Graph) error {
	_, most := g.Degrees()
	for _, n := range slices.Concat(r.Birth, r.Survival) {
		// Such a count is far likelier to be a run of digits.
		if !n.Share && n.Least > max(most, 9) {
			return fmt.Errorf("rule %v counts %d neighbours, but no node has more than %d: put commas between all the counts", r, n.Least, most)
		}
	}
	return nil
}
