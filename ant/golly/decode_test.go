package golly

import (
	"maps"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

func TestOtherRulesGivePlainColours(t *testing.T) {
	for _, rule := range []string{"", ", rule = B3/S23", ", rule = Wire_World", ", rule = Life:T0,0"} {
		s := must(Decode(read("x = 3, y = 1"+rule+"\nA.E!"), square("RL")))
		if s.Rule != nil || s.Ants != nil || s.Bounded || !maps.Equal(maps.Collect(s.Cells), grid.Map{{X: -1}: 1, {X: 1}: 5}) {
			t.Errorf("%q: got %+v", rule, s)
		}
	}
}

func TestDecode(t *testing.T) {
	s := must(Decode(read("#CXRLE Pos=-2,1 Gen=1,000\nx = 9, y = 2, rule = Turmite_181181121010:P8,7,\nA.Q$C!"), nil))
	want := []ant.Ant{
		{Rule: s.Rule, At: grid.Point{Y: 1}, Heading: ant.West, State: 1},
		{Rule: s.Rule, At: grid.Point{X: -2, Y: 2}, Heading: ant.East},
	}
	if len(s.Ants) != 2 || s.Ants[0] != want[0] || s.Ants[1] != want[1] {
		t.Errorf("got ants %+v", s.Ants)
	}
	if cells := maps.Collect(s.Cells); !maps.Equal(cells, grid.Map{{X: -2, Y: 1}: 1, {Y: 1}: 1}) {
		t.Errorf("got cells %v", cells)
	}
	box := grid.Box{Min: grid.Point{X: -2, Y: 1}, Max: size(4, 3)}
	if s.Rule.String() != fibonacci || !s.Bounded || s.Topology != ant.Field || s.Size != size(8, 7) || s.Box != box || s.Steps != 1000 {
		t.Errorf("got %+v", s)
	}
}

func TestAPatternOfUnknownSizeGoesTopLeft(t *testing.T) {
	for header, want := range map[string]grid.Point{"x = 0, y = 0": {X: -4, Y: -3}, "x = 1, y = 1": {}} {
		s := must(Decode(read(header+", rule = Life:P8,6\no!"), nil))
		if cells := maps.Collect(s.Cells); !maps.Equal(cells, grid.Map{want: 1}) {
			t.Errorf("%s: got %v", header, cells)
		}
	}
}

func TestDecodeRefusals(t *testing.T) {
	for rle, reason := range map[string]string{
		"rule = Life:K8*,8\no!":                       "Klein bottle",
		"rule = Life:C8,8\no!":                        "cross-surface",
		"rule = Life:S8\no!":                          "sphere",
		"rule = Life:T8+1,8\no!":                      "shifted",
		"rule = Life:T0,8\no!":                        "endless one way",
		"rule = Life:P8,0\no!":                        "endless one way",
		"rule = Life:Q8,8\no!":                        "not one of Golly's",
		"rule = Life:T3000000000,8\no!":               "cells across",
		"rule = Life:T2,2\n3o!":                       "cell at 1,-1 is outside",
		"#CXRLE Pos=4,0\nrule = Life:T8,8\no!":        "cell at 4,0 is outside",
		"#CXRLE Gen=3000000000000000000\nx = 1\no!":   "remove Gen=",
		"#CXRLE Gen=300000000000000000000\nx = 1\no!": "remove Gen=",
		"rule = Langtons-Ant\nJ!":                     "has state 10",
		"rule = Langtons-Ant\n1048577B!":              "more than 1,048,576 ants",
	} {
		_, err := Decode(read(rle), nil)
		wantError(t, rle, err, reason)
	}
}
