package life

import (
	"maps"
	"strings"
	"testing"

	"github.com/formic-lab/formic/pattern"
)

func TestApgcodes(t *testing.T) {
	for code, want := range map[string]string{
		"xs4_33":          "2o$2o!",
		"XQ4_153":         "3o$2bo$bo!",
		"xp2_7":           "o$o$o!",
		"xp15_4r4z4r4":    "bo$bo$obo$bo$bo$bo$bo$obo$bo$bo!",
		"xs6_1w1x1y01yz1": "o2bo3bo4bo39bo!",
		"xs2_gzz01":       "4$o6$bo!",
	} {
		p, ok := FindPattern(code)
		if !ok || !maps.Equal(shape(readRLE(t, p.RLE)), shape(readRLE(t, "x = 0, y = 0\n"+want))) {
			t.Errorf("%s is %q", code, p.RLE)
		}
	}
	for _, code := range []string{"xq4_", "xq_153", "xs4_33y", "xq4_153.rle", "yl144_1_16_afb5f3db9", "ov_q4"} {
		if _, ok := FindPattern(code); ok {
			t.Errorf("%s is taken for a pattern", code)
		}
	}
}

func FuzzApgcode(f *testing.F) {
	f.Add("xp15_4r4zy1w4r4")
	f.Fuzz(func(t *testing.T, code string) {
		if p, ok := FindPattern(code); ok {
			_, err := pattern.Read(strings.NewReader(p.RLE), code, pattern.Options{})
			check(t, err)
		}
	})
}
