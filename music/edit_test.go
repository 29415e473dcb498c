package music_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/formic-lab/formic/music"
)

func TestRecordedEditsRepeatAPerformance(t *testing.T) {
	for i, preset := range music.Presets() {
		o, random := preset.Options, rand.New(rand.NewPCG(uint64(i), 0))
		c, err := music.NewComposer(o)
		for err == nil && !c.Done() {
			switch rules := o.Source.Rules(); random.IntN(30) {
			case 0, 1, 2:
				err = c.Toggle(random.IntN(music.Width), random.IntN(music.Height))
			case 3:
				err = c.SetRule(strings.ToLower(rules[random.IntN(len(rules))]))
			case 4:
				err = c.Reseed()
			default:
				_, err = c.Step()
			}
			if c.Steps() == 150 {
				c.End()
			}
		}
		if err != nil {
			t.Fatal(err)
		} else if o.Edits, err = (music.Metre{}).ParseEdits((music.Metre{}).FormatEdits(c.Edits()...)); err != nil {
			t.Fatal(err)
		}
		if again, err := music.Compose(t.Context(), o); err != nil || !reflect.DeepEqual(again, c.Piece()) || again.Steps != 11*music.StepsPerBar {
			t.Errorf("%s: %v is another piece: %v", preset.Name, o.Edits, err)
		}
	}
}

func TestEditsChangeTheirCellsAtTheirTime(t *testing.T) {
	for _, preset := range music.Presets() {
		o := preset.Options
		o.Edits, _ = (music.Metre{}).ParseEdits("\ufeff1.1.3:Erase=4,31\r\n\r\n 1.1.2:clear; 1.1.2:paint = 3,31 / 4,31/5,31;1.1.2:erase=5,31")
		c, err := music.NewComposer(o)
		if err != nil {
			t.Fatal(err)
		} else if _, err := c.Step(); err != nil {
			t.Fatal(err)
		}
		if row := c.Frame().Cells[31]; row != [music.Width]uint8{3: 1, 4: 1} || len(c.Edits()) != 3 {
			t.Errorf("%s: after %v the last row is %v", preset.Name, c.Edits(), row)
		}
	}
}

func TestBadEditsSayWhatToWrite(t *testing.T) {
	for text, want := range map[string]string{
		"sow": "TIME:CHANGE", "0:sow": "not a time", "1.5:sow": "not a time", "1.1.1.1:sow": "not a time", "2:dance": "use flip",
		"2:flip": "X,Y", "2:flip=1,32": "outside", "2:sow=3": "nothing after", "2:rule": "give the rule",
		"2:rule=B3/S23": `"2:rule=B3/S23"`, "21:sow": "ends with bar 20",
	} {
		o := music.Presets()[0].Options
		var err error
		if o.Edits, err = (music.Metre{}).ParseEdits(text); err == nil {
			err = o.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func FuzzParseEdits(f *testing.F) {
	f.Add("11.1.1:flip=1,2/3,4;2.3:rule=LLRR\n1.1.2:sow;3:clear;4:end")
	f.Fuzz(func(t *testing.T, text string) {
		edits, err := (music.Metre{}).ParseEdits(text)
		if again, _ := (music.Metre{}).ParseEdits((music.Metre{}).FormatEdits(edits...)); err == nil && !reflect.DeepEqual(again, edits) {
			t.Errorf("%v became %v", edits, again)
		}
		o := music.Presets()[0].Options
		if o.Edits = edits; o.Check() == nil {
			if _, err := music.Compose(t.Context(), o); err != nil {
				t.Error(err)
			}
		}
	})
}
