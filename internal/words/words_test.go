package words

import "testing"

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{{"", "ant"}: 3, {"maze", "maze"}: 0, {"mase", "maze"}: 1, {"rnu", "run"}: 1, {"kitten", "sitting"}: 3} {
		if there, back := Distance(pair[0], pair[1]), Distance(pair[1], pair[0]); there != want || back != want {
			t.Errorf("%q are %d and %d apart, want %d", pair, there, back, want)
		}
	}
}
