package setting_test

import (
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/setting"
)

type settings struct {
	width int
	fill  setting.Optional[float64]
	solve bool
	seed  string
}

func (s *settings) table() setting.Table {
	return setting.Table{
		setting.Of(&s.width, "width", setting.Whole(1, 100), "tiles").Labelled("Width"),
		setting.Maybe(&s.fill, "fill", setting.Share(), "rock"),
		setting.Of(&s.solve, "solve", setting.OnOff(), "draw the way"),
		setting.Of(&s.seed, "seed", setting.Seed(), "any text"),
	}
}

func TestARowGivesItsHelpLimitAndFlag(t *testing.T) {
	s := settings{width: 8}
	table := s.table()
	usual := table.Frozen()
	if help := table[0].Usage(); help != "tiles (default 8)" {
		t.Errorf("the help is %q", help)
	}
	narrow := table.Labelled().Within("width", 1, 10)
	if narrow.Set("width", "11") == nil || narrow.Set("fill", "1") == nil || table.Set("width", "101") == nil || s.width != 8 {
		t.Errorf("a bad value was taken: %+v", s)
	}
	for name, text := range map[string]string{"width": " 2e1 ", "fill": "0%", "solve": "on", "seed": "-x"} {
		if err := table.Set(name, text); err != nil {
			t.Error(err)
		}
	}
	if got := strings.Join(table.Changed(usual).Args(), " "); got != "--width 20 --fill 0 --solve --seed=-x" {
		t.Errorf("the flags are %s", got)
	}
}

func TestEmptyTextClearsASetting(t *testing.T) {
	s := settings{fill: setting.Given(0.00001), seed: "x"}
	table := s.table().Clearable("fill", "seed")
	if got := table.Find("fill").Get(); got != "0.00001" {
		t.Errorf("a small share is shown as %s", got)
	}
	if table.Set("fill", " ") != nil || table.Set("seed", "") != nil || table.Set("width", "") == nil || s != (settings{}) {
		t.Errorf("the settings are %+v", s)
	}
}
