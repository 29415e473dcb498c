package cue

import (
	"strings"
	"testing"

	"github.com/formic-lab/formic/live"
)

func TestRampsAndColours(t *testing.T) {
	for text, want := range map[string]string{
		"version 2\n1 speed 900 over 30ms":                         "1.01 speed 700/1.02 speed 800/1.03 speed 900",
		"time;control;value\n0;Gap;0,3 OVER 0,02":                  "0.01 gap 0.2/0.02 gap 0.3",
		"0 speed 0\n0 speed 2 over .02\n.02 speed 0 over .02":      "0 speed 0/0.01 speed 1/0.02 speed 2/0.03 speed 1/0.04 speed 0",
		"0 speed 700 over 1\n0.015 speed 601":                      "0.01 speed 601",
		"0 speed 700 over 1\n0.015 reset":                          "0.01 speed 601/0.015 speed 600",
		"0 speed 700 over 1\n0 preset highway-on-cue":              "0 speed 1000/0 trail 300",
		"0 ants 2 over 1\n2 ants 3 over 0":                         "0.5 ants 2/2 ants 3",
		"1 colours #f08, gold #112233 # a remark\n2 colours":       "1 colours #ff0088,#ffd700,#112233/2 colours",
		"time,control,value\n1,ant colour,#FFF\n2,colors,red,#00f": "1 ant-colour #ffffff/2 colours #ff0000,#0000ff",
		"1 palette heat #add colours later":                        "1 palette heat",
		"1 palette heat over 2":                                    "line 1: palette is no number, so it cannot ramp: leave out over",
		"1 speed 5 over":                                           `line 1: over "": write seconds, such as 2.5 or 1:02.5, from 0 to 100 hours`,
	} {
		sheet, err := Parser{}.Read(strings.NewReader(text))
		lines := NewTake(live.Source).Followed(Unroll(live.Defaults(live.Source), sheet.Cues)).Lines()
		got := strings.ReplaceAll(strings.TrimSpace(lines), "\n", "/")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
