package growth

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// formula writes the sequence as a function of n, which is 0 at its first term.
func (s sequence) formula(name string) string {
	if s.polynomial() {
		return name + "(n) = " + s.powers()
	}
	earlier := func(name string, back int) string { return fmt.Sprintf("%s(n-%d)", name, back+1) }
	first := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.terms[:s.memory()]), "[]"), " ", ", ")
	var terms []string
	for back := range s.memory() {
		terms = append(terms, earlier(name, back))
	}
	// The rule is linear, apart from a ratio, so a lone 1 brings out each term's weight.
	linear := sequence{depth: s.depth, weights: s.weights}
	weights := make([]int64, linear.memory())
	for back := range weights {
		lone := make([]int64, len(weights))
		lone[len(lone)-1-back] = 1
		weights[back], _ = linear.after(lone)
	}
	if s.ratio == nil {
		return fmt.Sprintf("%s(n) = %s, from %s", name, sum(weights, terms), first)
	}
	return fmt.Sprintf("%s(n) = %s + d(n), from %s; %s", name, sum(weights, terms), first, s.ratio)
}

func (r *ratio) String() string {
	var classes, extras []string
	for _, class := range slices.Sorted(maps.Keys(r.extra)) {
		classes = append(classes, fmt.Sprint(class))
		extras = append(extras, fmt.Sprint(r.extra[class]))
	}
	return fmt.Sprintf("d(n) = (%dd(n-1) + c)/%d, with c = %s as d(n-1) mod %d = %s",
		r.times, r.over, strings.Join(extras, ", "), r.modulus, strings.Join(classes, ", "))
}

// powers multiplies out Newton's form of a polynomial.
func (s sequence) powers() string {
	const scale = 24 // the factorial of mostDegree, which makes every coefficient whole
	var coefficients [mostDegree + 1]int64
	binomial := [mostDegree + 2]int64{scale} // n choose k, by powers of n
	rest := s.terms[:s.depth]
	for k := range int64(s.depth) {
		for power := range coefficients {
			coefficients[mostDegree-power] += rest[0] * binomial[power]
		}
		var lower int64
		for power, c := range binomial {
			binomial[power], lower = (lower-k*c)/(k+1), c
		}
		rest = differences(nil, rest)
	}
	common := int64(scale)
	for _, c := range coefficients {
		common = gcd(common, c)
	}
	for i := range coefficients {
		coefficients[i] /= common
	}
	text := sum(coefficients[:], []string{"n^4", "n^3", "n^2", "n", ""})
	if common == scale {
		return text
	}
	return fmt.Sprintf("(%s)/%d", text, scale/common)
}

// sum writes multiples of some terms as people do.
func sum(multiples []int64, terms []string) string {
	text := ""
	for i, m := range multiples {
		switch {
		case m == 0:
			continue
		case m < 0 && text == "":
			text = "-"
		case m < 0:
			text += " - "
		case text != "":
			text += " + "
		}
		if size := max(m, -m); size != 1 || terms[i] == "" {
			text += fmt.Sprint(size)
		}
		text += terms[i]
	}
	if text == "" {
		return "0"
	}
	return text
}
