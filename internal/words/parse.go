package words

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

const wholePart = `(?:\d+(?:_\d+)*|[1-9]\d{0,2}(?:,\d{3})+)` // 20000, 20_000 or 20,000

var (
	numberPattern = lazy.Compile(`^([-+]?(?:` + wholePart + `(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?) ?([a-z]*)$`)
	countUnits    = map[string]int64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "b": 1e9, "t": 1e12}
	ungrouped     = strings.NewReplacer("_", "", ",", "")
)

// ParseNumber reads a decimal number with one of the units, exactly.
func ParseNumber(text string, units map[string]int64) (*big.Rat, bool) {
	parts := numberPattern().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil || units[parts[2]] == 0 || len(text) > 100 {
		return nil, false
	}
	n, ok := new(big.Rat).SetString(ungrouped.Replace(parts[1]))
	if !ok {
		return nil, false
	}
	return n.Mul(n, big.NewRat(units[parts[2]], 1)), true
}

// ParseCount reads 20000, 20_000, 20k, 2e4 or 2^14.
func ParseCount(text string) (*big.Rat, bool) {
	var base, power uint8
	_, err := fmt.Sscanf(text, "%d^%d", &base, &power)
	if err != nil || text != fmt.Sprintf("%d^%d", base, power) {
		return ParseNumber(text, countUnits)
	}
	return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(power)), nil)), true
}

// ParseDecimal is [ParseCount] as a float, and also reads a percentage.
func ParseDecimal(text string) (float64, bool) {
	text, percent := strings.CutSuffix(text, "%")
	n, ok := ParseCount(text)
	if !ok {
		return 0, false
	}
	if percent {
		n.Quo(n, big.NewRat(100, 1))
	}
	value, _ := n.Float64()
	return value, true
}
