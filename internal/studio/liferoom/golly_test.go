package liferoom

import (
	"fmt"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// fall moves every cell down, and swaps its two colours.
const fall = "@RULE Fall\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n" + //nolint:misspell // Golly's
	"var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\nvar d={0,1,2}\n" +
	"a,0,b,c,d,0\na,1,b,c,d,2\na,2,b,c,d,1\n@COLORS\n1 255 0 0\n2 0 0 255\n"

// blocks returns a macrocell file with a block in every square of 8 cells, 2^level cells a side.
func blocks(level int) string {
	text := "[M2]\n#R B3/S23\n**$**$\n"
	for l := 4; l <= level; l++ {
		text += fmt.Sprintf("%d %d %[2]d %[2]d %[2]d\n", l, l-3)
	}
	return text
}

func wantFact(t *testing.T, v *roomtest.Visit, label, want string) {
	t.Helper()
	if got := v.Fact(label); got != want {
		t.Fatalf("%s is %q, not %q: %s", label, got, want, v.Panel().Caption)
	}
}

func TestAPatternAndItsRuleFileComeInEitherOrder(t *testing.T) {
	pattern := roomtest.File("start", "drop.rle", "x = 2, y = 1, rule = Fall\nAB!")
	rules := roomtest.File("rule-file", "Fall.rule", fall)
	for _, files := range [][]stage.Action{{pattern, rules}, {rules, pattern}} {
		v := roomtest.Open(t, New)
		v.Do(files[0])
		if v = v.Reload(); files[0].Name == "start" && !strings.Contains(v.Panel().Caption, "Fall.rule") {
			t.Errorf("without its rule, the caption is %q", v.Panel().Caption)
		}
		v.Do(files[1])
		v.Change("steps", "3")
		v = v.Reload()
		if got := v.Exported(".rle"); !strings.Contains(got, "rule = Fall\nBA!") || !coloursOf(v.Draw(v.Looks))["#0000ff"] {
			t.Errorf("the export is %q, or the rule's colours are not on show", got)
		}
		if link := fmt.Sprint(v.Link()); strings.Contains(link, "Fall") {
			t.Errorf("the link is %s", link)
		}
	}
}

func TestAHugePatternIsSeenWholeAndEditedCloseUp(t *testing.T) {
	v := roomtest.Open(t, New)
	v.Looks.Width, v.Looks.Height = 96, 64
	v.Do(roomtest.File("start", "blocks.mc", blocks(36)))
	wantFact(t, v, "Population", "295,147,905,179,352,825,856") // 2^68
	r := inside(v)
	if g, _ := r.endless(); !holds(r.made.Result.camera(v.Looks, r.lens), g.Bounds()) {
		t.Errorf("%+v does not show it all", r.lens)
	}
	v.WantCommand("life --start start.mc --steps 0" + twoColours)
	middle := stage.Action{Kind: stage.Tap, X: 48, Y: 32}
	v.Do(middle) // closes in on a cell
	v.Do(middle)
	wantFact(t, v, "Population", "295,147,905,179,352,825,855")
	v.Change("steps", "1e6")
	v = v.Reload()
	wantFact(t, v, "Population", "295,147,905,179,352,825,856") // the block has healed
	v.Do(roomtest.File("start", "again.mc", v.Exported(".mc")))
	wantFact(t, v, "Population", "295,147,905,179,352,825,856")
}

func TestEverFasterRunsToTheLastStepAndKeepsAllInSight(t *testing.T) {
	v := roomtest.Open(t, New, "scene", "acorn", "pace", fmt.Sprint(len(speeds)-1), "steps", "9e14")
	v.Looks.Width, v.Looks.Height = 96, 64
	v.Press("play")
	if err := v.Frames(1000); err != nil {
		t.Fatal(err)
	}
	wantFact(t, v, "Step", "1,000,000,000,000,000")
	wantFact(t, v, "Population", "633")
	r := inside(v)
	if g, _ := r.endless(); !holds(r.made.Result.camera(v.Looks, r.lens), g.Bounds()) {
		t.Errorf("%+v does not show it all", r.lens)
	}
}

func TestWireworldIsDrawnInItsStates(t *testing.T) {
	v := roomtest.Open(t, New, "scene", "wireworld")
	v.Press("clear")
	stroke(v, 200, 160, 240, 160) // at 9 pixels a cell
	v.Change("state", "1")
	stroke(v, 200, 160, 200, 160)
	v.Change("steps", "2")
	if got := v.Exported(".rle"); !strings.Contains(got, "rule = WireWorld\nCBA2C!") {
		t.Errorf("the export is %q", got)
	}
	v.Check()
}

func TestWhatItIsIsAnsweredUntilItChanges(t *testing.T) {
	v := roomtest.Open(t, New)
	v.Do(roomtest.File("start", "glider.rle", "x = 3, y = 3\nbo$2bo$3o!"))
	if v.Press(identifyJob); v.Control("answer").Value != "It is a spaceship of period 4, moving (1,1)." {
		t.Errorf("the answer is %q", v.Control("answer").Value)
	}
	if v.Change("rule", "B/S"); v.Control("answer").Value != "" {
		t.Errorf("%q outlasts the rule", v.Control("answer").Value)
	}
}

func TestOtherRulesAndEdges(t *testing.T) {
	for _, rule := range []string{"B2-a/S12", "R2,C0,M1,S5..9,B6..7,NM", "B3/S23:T0,9", "B3/S23:T600,20+1"} {
		v := roomtest.Open(t, New)
		v.Do(roomtest.File("start", "a.rle", "x = 4, y = 3, rule = "+rule+"\nb3o$2obo$3o!"))
		v.Change("steps", "3", "tool", "paint")
		stroke(v, 250, 0, 250, 319)
		v.Change("steps", "9")
		agrees(t, v.Reload())
	}
}
