package needs

import "testing"

func TestSlowTestsRunOnlyWhenAskedFor(t *testing.T) {
	for _, c := range []struct {
		ci, tests string
		want      bool
	}{{"", "", false}, {"false", "", false}, {"true", "", true}, {"", "all", true}} {
		t.Setenv("CI", c.ci)
		t.Setenv("FORMIC_TESTS", c.tests)
		ran := false
		t.Run("slow", func(t *testing.T) { Slow(t); ran = true })
		if ran != c.want || Cases(false, true) != c.want {
			t.Errorf("%+v: the slow test ran: %v; many cases: %v", c, ran, Cases(false, true))
		}
	}
}
