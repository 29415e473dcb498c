package live

import (
	"os"
	"strings"
	"testing"
)

func TestOwnColours(t *testing.T) {
	red, blue, purple, white := Ink{1, 0, 0, 1}, Ink{0, 0, 1, 1}, Ink{0.5, 0, 0.5, 1}, Ink{1, 1, 1, 1}
	for text, want := range map[string][5]Ink{ // three cells, the trail and the ant
		`colours = "red, #00f"`:                   {red, purple, blue, purple, white},
		`colors = ["#FF0000", "white", "0000ff"]`: {red, white, blue, white, white},
		"colours = 'blue'\ntrail-colour = 'red'":  {blue, blue, blue, red, white},
		"colours = 'red'\nant-colour = ' Blue '":  {red, red, red, red, blue},
	} {
		p, err := ReadPreset(strings.NewReader("rule = 'LLRR'\npalette = 'spectrum'\n" + text))
		if err != nil {
			t.Fatal(err)
		}
		in, l := New(Source), new(Look)
		in.Settings.Apply(p)
		in.Advance(Frame{Width: 1, Height: 1})
		l.Follow(&in.Settings, in.Field())
		if got := [5]Ink{l.Cells[1], l.Cells[2], l.Cells[3], l.Trail, l.Ant}; got != want {
			t.Errorf("%s gives %v", text, got)
		}
		in.Settings.SetText(Colours, "rde") // as a host may
		if !l.Follow(&in.Settings, in.Field()) || l.Cells[2] != (Ink{0, 1, 0, 1}) {
			t.Errorf("a mistake gives %v, and not the palette", l.Cells[2])
		}
	}
	for text, want := range map[string]string{
		"colours = 'red,#12'": `"#12" is no colour`, "ant-colour = 'red blue'": "one colour",
		"colours = '" + strings.Repeat("red ", 256) + "'": "at most 255",
	} {
		if _, err := ReadPreset(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestPresetsOfEachVersionOpen(t *testing.T) {
	for file, colours := range map[string]string{"v1.toml": "", "v2.toml": "#ffd700,#ff0088"} {
		data, _ := os.ReadFile("testdata/" + file)
		p, err := ReadPreset(strings.NewReader(string(data)))
		s := Defaults(Source)
		if s.Apply(p); err != nil || s.Get(Ants) != 24 || s.Text(Colours) != colours {
			t.Errorf("%s: %v, %+v", file, err, s)
		}
	}
}
