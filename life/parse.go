package life

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	bareRule     = regexp.MustCompile(`^(\d*)/(\d*)(?:/[CG]?(\d+))?$`)
	letteredRule = regexp.MustCompile(`^(?:[BSCG]\d*[/_]?)+(?:/\d+)?$`)
	rulePart     = regexp.MustCompile(`([BSCG])(\d*)|/(\d+)`)
	hensel       = regexp.MustCompile(`^B[-\dCEKAINYQJRTWZ]*/?S[-\dCEKAINYQJRTWZ]*$`)
	errSpelling  = errors.New("write births and survivals as in B3/S23, 23/3 or B2/S/C3, or a name such as maze")
)

// ParseRule reads a rule in either case: B3/S23, S23/B3, b3s23 or 23/3; for
// Generations B2/S345/C4, 345/2/4 or g4b2s345; any of those with H or V after it;
// or one of [Names].
func ParseRule(text string) (Rule, error) {
	r, err := parseRule(strings.ToUpper(strings.Join(strings.Fields(spelling(text)), "")))
	if err != nil {
		return Rule{}, fmt.Errorf("rule %.60q: %w", text, err)
	}
	return r, nil
}

func parseRule(text string) (r Rule, err error) {
	if strings.Contains(text, ":") {
		return r, errors.New("no grid can be given here: leave out the colon and what follows it")
	}
	if rest, ok := strings.CutSuffix(text, "H"); ok {
		text, r.Neighbourhood = rest, Hexagonal
	} else if rest, ok := strings.CutSuffix(text, "V"); ok {
		text, r.Neighbourhood = rest, VonNeumann
	}
	parts, err := splitRule(text)
	if err != nil {
		return r, err
	}
	r.Birth, r.Survival, r.States = countSet(parts["B"]), countSet(parts["S"]), 2
	if states, ok := parts["C"]; ok {
		r.States, _ = strconv.Atoi(states) // Check refuses what a failure leaves
	}
	return r, r.Check()
}

// splitRule returns the digits that belong to each of B, S and C.
func splitRule(text string) (map[string]string, error) {
	if m := bareRule.FindStringSubmatch(text); m != nil {
		text = "S" + m[1] + "B" + m[2]
		if m[3] != "" {
			text += "C" + m[3]
		}
	}
	if !letteredRule.MatchString(text) {
		if hensel.MatchString(text) {
			return nil, errors.New("only the number of neighbours counts, not their arrangement: use digits alone, as in B3/S23")
		}
		return nil, errSpelling
	}
	parts := map[string]string{}
	for _, m := range rulePart.FindAllStringSubmatch(text, -1) {
		letter := m[1]
		if letter != "B" && letter != "S" {
			letter = "C"
		}
		if _, twice := parts[letter]; twice || m[3] != "" && len(parts) < 2 {
			return nil, errSpelling
		}
		parts[letter] = m[2] + m[3]
	}
	if _, ok := parts["B"]; !ok {
		return nil, errSpelling
	}
	return parts, nil
}

func countSet(digits string) (set uint64) {
	for _, digit := range digits {
		set |= 1 << (digit - '0')
	}
	return set
}
