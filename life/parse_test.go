package life

import (
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"B3/S23":                      {"b3/s23", "S23/B3", "b3s23", "B3_S23", "23/3", "32/3", " B3 / S23 ", "23/3/2", "Life", "Conway's Life"},
		"B2/S":                        {"/2", "B2", "seeds"},
		"B/S":                         {"/"},
		"B3/S1234":                    {"MAZECTRIC"},
		"B3678/S34678":                {"Day & Night"},
		"B2/S345/C4":                  {"345/2/4", "B2/S345/4", "g4b2s345", "B2S345C4", "Star Wars"},
		"B2/S/C3":                     {"/2/3", "Brian's Brain"},
		"B2/S34H":                     {"34/2h"},
		"B2-a/S12":                    {"B2cekin/S12", "b2-as12", "B2-A_S12", "12/2-a", "S12/B2-a", "B2-a/12", "B2ce2ikn/S21", "Just Friends"},
		"B3/S23c4":                    {"b3s23c4"},
		"B4aceikny/S":                 {"B4-qjrtwz"},
		"B23/S":                       {"B2aceikn3/S4-aceijknqrtwyz"},
		"12/2-a/3":                    {"B2-a/S12/C3", "b2-a/s12/3", "g3b2-as12", "12_2-a_3"},
		"W30":                         {"w030"},
		"MAPAAD//w/3":                 {"MAPAAD//w==/3"},
		"R5,C0,M1,S34..58,B34..45,NM": {"r5,c2,m1,s34..58,b34..45,nm", "5,34,45,34,58", "Bosco"},
		"B1/S1/C256V":                 {"1/1/256V"},
	} {
		for _, text := range append(spellings, want) {
			if r, err := ParseRule(text); err != nil || r.String() != want {
				t.Errorf("%q gives %v, %v; want %s", text, r, err, want)
			}
		}
	}
}

func TestBadRules(t *testing.T) {
	for text, want := range map[string]string{
		"": "as in B3/S23", "23": "as in", "mase": "as in", "S23": "as in", "B3/23": "as in", "B3/S2/B4": "as in",
		"B9/S": "0 to 8", "B7/SH": "0 to 6", "B2/S5V": "0 to 4", "B2-/S": "as in",
		"B1a/S": "after 1 are ce", "B3/S8c": "no letters", "B2a9/S": "0 to 8", "B2a/S3H": "as in", "/2a/1": "2 to 256",
		"W31": "even", "W256": "even", "MAPAAAA": "base 64", "MAPAAAAAA/1": "2 to 256", "Nobili32": "leaves out",
		"R5,C0": "as in R5", "501,1,1,1,1": "1 to 500", "2,1,26,1,1": "0 to 25", "2,3,2,1,1": "lesser first",
		"R1,C257,M0,S1..1,B1..1,NM": "2 to 256", "R2,C0,M0,S1..22,B1..1,NC": "0 to 21",
		"/2/1": "2 to 256", "/2/257": "2 to 256", "B2/S/C": "2 to 256", "/2/99999999999999999999": "2 to 256",
	} {
		if _, err := ParseRule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	for _, n := range Names() {
		f.Add(n.Name)
		f.Add(n.Rule + "h")
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ParseRule(text)
		if err != nil {
			return
		}
		for _, spelt := range []string{r.String(), r.Golly()} {
			if again, err := ParseRule(spelt); err != nil || again != r {
				t.Errorf("%q is spelt %s, which gives %v, %v", text, spelt, again, err)
			}
		}
	})
}
