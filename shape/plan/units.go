package plan

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Each of these is written as a number, or as text with a unit.
type (
	// A Length is in millimetres.
	Length float64
	// A Force is in newtons.
	Force   float64
	modulus float64
	density float64
	share   float64
)

// UnmarshalText reads a number, perhaps with a unit.
func (v *Length) UnmarshalText(text []byte) error {
	return quantity(v, text, "12, or \"12 mm\" with mm, cm, m, in or ft", map[string]float64{"": 1, "mm": 1, "cm": 10, "m": 1e3, "in": 25.4, "ft": 304.8})
}

// UnmarshalText reads a number, perhaps with a unit.
func (v *Force) UnmarshalText(text []byte) error {
	return quantity(v, text, "500, or \"500 N\" with N, kN, kgf or lbf", map[string]float64{"": 1, "n": 1, "kn": 1e3, "kg": 9.80665, "kgf": 9.80665, "lbf": 4.4482216152605})
}

func (v *modulus) UnmarshalText(text []byte) error {
	return quantity(v, text, "69000, or \"69 GPa\" with Pa, kPa, MPa, GPa, psi or ksi", map[string]float64{"": 1, "pa": 1e-6, "kpa": 1e-3, "mpa": 1, "gpa": 1e3, "psi": 6.894757e-3, "ksi": 6.894757})
}

func (v *density) UnmarshalText(text []byte) error {
	units := map[string]float64{"": 1, "g/cm3": 1, "g/cm³": 1, "kg/m3": 1e-3, "kg/m³": 1e-3}
	return quantity(v, text, `2.7, or "2.7 g/cm3" with g/cm3 or kg/m3`, units)
}

func (v *share) UnmarshalText(text []byte) error {
	return quantity(v, text, "0.4 or \"40%\"", map[string]float64{"": 1, "%": 0.01})
}

func quantity[T ~float64](to *T, text []byte, form string, units map[string]float64) error {
	whole := strings.ToLower(strings.TrimSpace(string(text)))
	for name, unit := range units {
		digits, ok := strings.CutSuffix(whole, name)
		n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if ok && err == nil && math.Abs(n) < 1e15 {
			*to = T(n * unit)
			return nil
		}
	}
	return fmt.Errorf("cannot read %.40q: write %s", text, form)
}
