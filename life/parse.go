package life

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	bareRule     = lazy.Compile(`^(\d*)/(\d*)(?:/[CG]?(\d+))?$`)
	letteredRule = lazy.Compile(`^(?:[BSCG]\d*[/_]?)+(?:/\d+)?$`)
	rulePart     = lazy.Compile(`([BSCG])(\d*)|/(\d+)`)
	wolframRule  = lazy.Compile(`^W\d+$`)
	// Here a capital C starts the states, and is not one of Hensel's letters.
	statesLast = lazy.Compile(`^[BSbs\d/_]+C\d+$`)

	// ErrSpelling is matched by the error for text that is like no rule.
	ErrSpelling = errors.New("write births and survivals as in B3/S23, 23/3 or B2/S/C3, or a name such as maze")
)

// ParseRule reads a rule in either case: B3/S23, S23/B3, b3s23 or 23/3; for
// Generations B2/S345/C4, 345/2/4 or g4b2s345; any of those with H or V after it;
// Hensel's B2-a/S12 or 12/2-a/3; Golly's MAP rules and W30; Larger than Life as
// R5,C0,M1,S34..58,B34..45,NM or 5,34,45,34,58; or one of [Names].
func ParseRule(text string) (Rule, error) {
	r, err := parseRule(strings.Join(strings.Fields(spelling(text)), ""))
	if err == nil {
		err = r.Check()
	}
	if err != nil {
		return Rule{}, fmt.Errorf("rule %.60q: %w", text, err)
	}
	return r, nil
}

func parseRule(text string) (Rule, error) {
	upper := strings.ToUpper(text)
	switch birth, survival, states, lettered := splitHensel(text); {
	case strings.Contains(text, ":"):
		return Rule{}, errors.New("no grid can be given here: leave out the colon and what follows it")
	case upper == "JVN29" || upper == "NOBILI32" || upper == "HUTTON32":
		return Rule{}, errors.New("formic leaves out JvN29, Nobili32 and Hutton32, which are built into Golly")
	case lettered && !statesLast().MatchString(text):
		return parseHensel(birth, survival, states)
	case strings.HasPrefix(upper, "MAP"):
		return parseMap(text[len("MAP"):])
	case wolframRule().MatchString(upper):
		return parseWolfram(text[1:])
	case largerStart().MatchString(upper):
		return parseLarger(upper)
	}
	return parseCounting(upper)
}

func parseCounting(text string) (r Rule, err error) {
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
	return r, nil
}

// splitRule returns the digits that belong to each of B, S and C.
func splitRule(text string) (map[string]string, error) {
	if m := bareRule().FindStringSubmatch(text); m != nil {
		text = "S" + m[1] + "B" + m[2]
		if m[3] != "" {
			text += "C" + m[3]
		}
	}
	if !letteredRule().MatchString(text) {
		return nil, ErrSpelling
	}
	parts := map[string]string{}
	for _, m := range rulePart().FindAllStringSubmatch(text, -1) {
		letter := m[1]
		if letter != "B" && letter != "S" {
			letter = "C"
		}
		if _, twice := parts[letter]; twice || m[3] != "" && len(parts) < 2 {
			return nil, ErrSpelling
		}
		parts[letter] = m[2] + m[3]
	}
	if _, ok := parts["B"]; !ok {
		return nil, ErrSpelling
	}
	return parts, nil
}

func countSet(digits string) (set uint64) {
	for _, digit := range digits {
		set |= 1 << (digit - '0')
	}
	return set
}
