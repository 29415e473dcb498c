package antroom_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/antroom"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func setting(v *roomtest.Visit, name string) string {
	for _, s := range v.Settings() {
		if s.Name == name {
			return s.Value
		}
	}
	return ""
}

func wantNotice(t *testing.T, v *roomtest.Visit, want string) {
	t.Helper()
	if got := strings.Join(v.Notices, " "); got != want {
		t.Errorf("the page says %q, want %q", got, want)
	}
	v.Notices = nil
}

func undo(t *testing.T, v *roomtest.Visit) {
	t.Helper()
	check(t, v.Undo())
	v.Rest()
}

func TestUndoing(t *testing.T) {
	searched := open(t, "search-colours", "2-5", "search-steps", "500")
	searched.Press("search")
	file := func(name, title string, data []byte) stage.Action {
		return stage.Action{Kind: stage.Open, Name: name, Value: title, Data: data}
	}
	play := roomtest.Play{
		Open: unhurried, Settings: []string{"steps", "300", "search-colours", "2-3", "search-steps", "200"}, Moves: 30,
		Values: map[string][]string{
			"rule": {"RL", "rlr", "LLRR", "{{{1,2,0},{1,8,0}}}"}, "steps": {"0", "40", "700", "-20"}, "speed": {"3", "9"},
			"gallery": {"langton", "counter"}, "size": {"", "9", "40"}, "ants": {"1", "3"}, "seed": {"2", "moss"},
			"search-colours": {"2", "2-3"}, "search-steps": {"100", "300"}, "own-palette": {"#000000,#ffcc00"},
		},
		Files: []stage.Action{
			file("start", "mine.txt", []byte("#.#\n.#.\n")),
			file("start", "mine.rle", export(t, open(t, "rule", "LLRR", "world", "torus", "steps", "80"), "ants.rle")),
			file("start", "mine.formic", export(t, open(t, "lattice", "hex", "world", "torus", "steps", "70"), "ants.formic")),
			file("results", "found.jsonl", export(t, searched, "found.jsonl")),
		},
		Agrees: func(v *roomtest.Visit) { checkCommand(t, v) },
	}
	for seed := range needs.Cases[uint64](2, 30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { roomtest.Undoing(t, seed, play) })
	}
}

// searchHost does no work beside the room but a search's.
type searchHost struct{ stage.Host }

func (h searchHost) Go(name string, work func(context.Context) func() error) {
	if name == "search" || name == "results" {
		h.Host.Go(name, work)
	}
}

func unhurried(host stage.Host) stage.Room { return antroom.New(searchHost{host}) }

func TestADrawingOutlastsEveryChange(t *testing.T) {
	for _, change := range []string{
		"lattice square", "lattice hex", "lattice cube", "rule RL", "rule rl", "rule RLR", "collide block", "world torus",
		"ants 2", "restart", "collide duel back", "collide block steps 3", "rule chaos",
	} {
		v := roomtest.Open(t, unproved, "steps", "20")
		drag(v, "paint", 20, 20, 460, 300)
		for words := strings.Fields(change); len(words) > 0; words = words[min(2, len(words)):] {
			if len(words) == 1 {
				v.Press(words[0])
			} else {
				v.Change(words[:2]...)
			}
		}
		v.Check()
		checkCommand(t, v)
		wantNotice(t, v, map[string]string{
			"restart":               "That moved the drawing to the start.",
			"collide duel back":     "That moved the drawing to step 19.",
			"collide block steps 3": "That moved the drawing to step 3.",
		}[change])
		drawn := v.Fact("Cells")
		if v.Press("wipe"); v.Fact("Cells") == drawn {
			t.Errorf("%s lost the drawing", change)
		}
		wantNotice(t, v, "That removed the drawing.")
		undo(t, v)
		wantFact(t, v, "Cells", drawn)
	}
}

func TestAnEditIsKeptThroughAWorldThatIsTooSmall(t *testing.T) {
	v := roomtest.Open(t, unproved, "steps", "2000", "tool", "ant")
	v.Do(stage.Action{Kind: stage.Tap, X: 20, Y: 20})
	command := export(t, v, "ants.txt")
	v.Change("size", "3", "world", "field") // the first ant leaves long before, and the second is outside
	v.Check()
	v.Change("world", "plane", "size", "")
	wantFact(t, v, "Ants", "2")
	if !bytes.Equal(export(t, v, "ants.txt"), command) {
		t.Error("the plane has another picture than before")
	}
}

func TestANewRoomPlaysIntoTheHighway(t *testing.T) {
	v := roomtest.Open(t, unproved)
	v.Looks.Calm = false
	check(t, v.Reset())
	v.Change("speed", "9")
	before, _ := strconv.Atoi(setting(v, "steps"))
	check(t, v.Frames(30))
	if after, _ := strconv.Atoi(setting(v, "steps")); before >= 9977 || after < 9977 || setting(v, "rule") != "RL" {
		t.Errorf("it played from step %d to %v", before, v.Link())
	}
}

func TestTheLinkAndUndoKeepTheMomentOfPlay(t *testing.T) {
	v := roomtest.Open(t, unproved, "steps", "0", "speed", "12")
	v.Press("play")
	check(t, v.Frames(20))
	twin := roomtest.Follow(t, unproved, v.Link())
	if !bytes.Equal(twin.Draw(v.Looks).Pix, v.Draw(v.Looks).Pix) || twin.Fact("Step") != v.Fact("Step") {
		t.Errorf("%v opens on another picture", v.Link())
	}
	checkCommand(t, v)
	link := v.Link()
	v.Change("gallery", "counter", "steps", "7")
	if check(t, v.Undo()); !slices.Equal(v.Link(), link) || setting(v, "playing") != "on" {
		t.Errorf("Undo gave %v, not %v", v.Link(), link)
	}
}

func TestUndoDoesNotTakeEveryStepAgain(t *testing.T) {
	v := roomtest.Open(t, unproved, "rule", "RLR", "steps", "5000")
	v.Change("palette", "dusk")
	check(t, v.Undo())
	wantFact(t, v, "Step", "5,000") // before it has advanced
	v.Rest()
	v.Check()
}

func TestAStartFileIsKeptWithItsChanges(t *testing.T) {
	rle := export(t, open(t, "rule", "LLRR", "world", "torus", "steps", "80"), "ants.rle")
	v := roomtest.Open(t, unproved)
	v.Do(stage.Action{Kind: stage.Open, Name: "start", Value: "mine.rle", Data: rle})
	v.Change("world", "plane", "steps", "500")
	drag(v, "paint", 20, 20, 60, 60)
	want := export(t, v, "ants.txt")
	v.Change("gallery", "counter")
	wantNotice(t, v, "That removed the start file and the drawing.")
	v = v.Reload()
	if undo(t, v); !bytes.Equal(export(t, v, "ants.txt"), want) || v.Control("start").Value != "mine.rle" {
		t.Errorf("it came back as %v", v.Settings())
	}
}

func TestASearchIsOneStepAndGoesOnAfterAReload(t *testing.T) {
	v := roomtest.Open(t, unhurried, "search-colours", "2-9", "search-steps", "100")
	steps := v.Steps()
	search := stage.Action{Kind: stage.Press, Name: "search"}
	for range 2 { // it is started, stopped, and carried on
		check(t, v.Act(search))
		check(t, v.Frames(1))
	}
	check(t, v.Act(search))
	if v.Fact("Not yet tried") == "" {
		t.Fatal("the search is over too soon")
	}
	again := v.Reload()
	v.Rest()
	v.Press("later")
	for _, other := range []*roomtest.Visit{again, v.Reload()} {
		wantFact(t, other, "Not yet tried", "")
		wantFact(t, other, "Unresolved", v.Fact("Unresolved"))
		if got, _ := other.Command("found.csv"); got.String() != "formic ant search --colours 2-9 --turns RL --steps 100 -o found.csv" {
			t.Errorf("the command is %s", got)
		}
	}
	if got := v.Reload().Control("found").Label; !strings.HasPrefix(got, "10 to 18") || v.Steps() > steps+2 {
		t.Errorf("it shows %s, after %d steps", got, v.Steps()-steps)
	}
	unresolved := v.Fact("Unresolved")
	v.Change("search-colours", "2")
	v.Press("search")
	wantNotice(t, v, "That removed the earlier search's results.")
	undo(t, v)
	wantFact(t, v, "Unresolved", unresolved)
}

func TestALongLookForAHighwayIsKept(t *testing.T) {
	needs.Slow(t)
	v := open(t, "rule", "RLR", "steps", "10")
	v.Press("further")
	const want = "No highway in 100,000,000 steps"
	v.Change("rule", "RL")
	wantNotice(t, v, "That removed the long look for a highway.")
	wantFact(t, v, "Period", "104 steps")
	undo(t, v)
	if got := v.Reload().Control("proof").Label; got != want {
		t.Errorf("the note is %q, want %q", got, want)
	}
}

func TestANewRuleSaysThatItMovedADrawing(t *testing.T) {
	v := roomtest.Open(t, unproved, "steps", "1e9", "tool", "paint")
	drag(v, "paint", 20, 20, 22, 20)
	v.Change("rule", "LR")
	wantNotice(t, v, "That moved the drawing to step 1,000,000.")
}

func TestALookCanBeSizedWatchedAndStopped(t *testing.T) {
	further := stage.Action{Kind: stage.Press, Name: "further"}
	v := open(t, "rule", "RLR", "steps", "10", "look-steps", "5000")
	if err := v.Act(further); err == nil || !strings.Contains(err.Error(), "ask for more") {
		t.Errorf("a look through fewer steps gave %v", err)
	}
	v.Change("look-steps", "3e12")
	check(t, v.Act(further))
	if got := v.Control("proof").Value; got != "Looking: 0 of 3,000,000,000,000 steps" {
		t.Errorf("the note says %q", got)
	}
	check(t, v.Act(further))
	if note := v.Control("proof"); note.Label != "No highway in 10,000,000 steps" || !strings.Contains(note.Hint, "stopped") {
		t.Errorf("the note is %+v", note)
	}
}

func TestKindsAndSeveralAntsAreNamed(t *testing.T) {
	v := open(t, "gallery", "counter")
	wantFact(t, v, "Fate", "counter, so far")
	v.Change("gallery", "langton", "steps", "0", "ants", "2", "colour", "ant", "grid", "on")
	if v.Fact("Ant 2") == "" {
		t.Errorf("the note is %+v", v.Control("proof"))
	}
	if got, _ := v.Command("ants.png"); !strings.Contains(got.String(), "--colour ant --grid") {
		t.Errorf("the command is %s", got)
	}
	v.Check()
}
