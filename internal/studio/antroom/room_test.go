package antroom_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/studio/antroom"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

func open(t *testing.T, settings ...string) *roomtest.Visit {
	t.Helper()
	return roomtest.Open(t, quick, settings...)
}

// noGallery is a host that draws no thumbnails for the gallery, which would be most of each test.
type noGallery struct{ stage.Host }

func (h noGallery) Go(name string, work func(context.Context) func() error) {
	if name != "gallery" {
		h.Host.Go(name, work)
	}
}

func quick(host stage.Host) stage.Room { return antroom.New(noGallery{host}) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// export runs the room's command, and returns the file.
func export(t *testing.T, v *roomtest.Visit, file string) []byte {
	t.Helper()
	command, err := v.Command(file)
	check(t, err)
	t.Chdir(t.TempDir())
	for _, input := range command.Inputs {
		var data bytes.Buffer
		check(t, input.Write(&data))
		check(t, os.WriteFile(input.Name, data.Bytes(), 0o600))
	}
	if status := cli.Main(command.Args); status != 0 {
		t.Fatalf("%s: status %d", command, status)
	}
	data, err := os.ReadFile(file)
	check(t, err)
	return data
}

// checkCommand holds the room's world equal to its command's.
func checkCommand(t *testing.T, v *roomtest.Visit) {
	t.Helper()
	w, _, _ := antroom.Inside(v.Room)
	s, err := ant.ReadSnapshot(bytes.NewReader(export(t, v, "ants.formic")), 0)
	if check(t, err); !s.Now.SameState(w) || s.Now.Steps() != w.Steps() {
		command, _ := v.Command("ants.formic")
		t.Fatalf("%s gives another world than the link %v", command, v.Settings())
	}
}

func wantCommand(t *testing.T, v *roomtest.Visit, want string) {
	t.Helper()
	if got, err := v.Command("ants.png"); err != nil || got.String() != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func wantFact(t *testing.T, v *roomtest.Visit, label, want string) {
	t.Helper()
	if got := v.Fact(label); got != want {
		t.Errorf("%s is %q, want %q", label, got, want)
	}
}

func drag(v *roomtest.Visit, tool string, x1, y1, x2, y2 int) {
	v.Change("tool", tool)
	v.Do(stage.Action{Kind: stage.Down, X: x1, Y: y1}, stage.Action{Kind: stage.Drag, X: x2, Y: y1}, stage.Action{Kind: stage.Up, X: x2, Y: y2})
}

func TestGallery(t *testing.T) {
	needs.Slow(t)
	v := roomtest.Open(t, antroom.New)
	if v.Check(); v.Control("gallery").Value != "langton" || len(v.Control("gallery").Choices) != len(ant.NamedRules()) {
		t.Errorf("the room opens with %v, or its gallery lacks a named rule", v.Settings())
	}
	for _, card := range v.Control("gallery").Choices {
		if v.Change("gallery", card.Value); v.Pictures[card.Picture] == nil || v.Control("gallery").Value != card.Value {
			t.Errorf("%s has no picture, or is not the one in use", card.Value)
		}
		checkCommand(t, v)
	}
}

func TestTheFitFollowsTheView(t *testing.T) {
	v := open(t)
	before := v.Link()
	v.Looks.Width += 200
	if v.Rest(); !slices.Equal(v.Link(), before) {
		t.Errorf("a wider view has the link %v", v.Settings())
	}
}

func TestWorlds(t *testing.T) {
	for _, settings := range [][]string{
		{"rule", "RL", "world", "field"},
		{"rule", "RL", "world", "field", "size", "20"},
		{"world", "torus", "size", "40x30", "soup", "0.3", "seed", "some words"},
		{"soup", "0.5", "size", "12", "ants", "3", "collide", "bounce"},
		{"world", "walls", "ants", "8", "collide", "duel"},
		{"size", "50x50", "lattice", "cube", "rule", "RLUDD", "world", "cylinder", "steps", "900"},
		{"lattice", "hex", "rule", "L1R2", "steps", "-300", "palette", "#ffffff, #004488"},
	} {
		v := open(t, append([]string{"steps", "5000"}, settings...)...)
		v.Check()
		checkCommand(t, v)
	}
}

func TestProofAndLeap(t *testing.T) {
	v := open(t, "gallery", "langton")
	wantFact(t, v, "Period", "104 steps")
	wantFact(t, v, "Drift", "(-2, 2)")
	v.Change("steps", "1e18")
	wantFact(t, v, "Cells", "115,384,615,384,614,952")
	wantCommand(t, v, "formic ant run RL --steps 1e18 -o ants.png")
	if _, err := v.Command("ants.txt"); err == nil {
		t.Error("all those cells are offered as text")
	}
	v.Check()
	v.Change("follow", "on")
	v.Check()
	export(t, v, "ants.txt")
	v.Press("onset")
	wantFact(t, v, "Step", "9,977")
	c, err := analysis.ReadCertificate(bytes.NewReader(export(t, v, "certificate.json")))
	if check(t, err); c.Onset != 9977 {
		t.Errorf("the certificate's onset is %d", c.Onset)
	}
}

func TestChaosCanBeStopped(t *testing.T) {
	v := open(t, "gallery", "chaos")
	wantFact(t, v, "Fate", "unknown")
	check(t, v.Set("steps", "1e12"))
	for v.Panel().Caption == "" {
		check(t, v.Frames(1))
	}
	v.Press("play")
	if w, _, _ := antroom.Inside(v.Room); w.Steps() <= 200_000 || v.Control("steps").Value == "1e12" || v.Panel().Caption != "" {
		t.Errorf("it stopped at step %d, saying %q", w.Steps(), v.Panel().Caption)
	}
}

func TestPlayingBothWays(t *testing.T) {
	v := open(t, "rule", "RL", "steps", "0", "speed", "12")
	v.Press("play")
	check(t, v.Frames(29))
	if w, _, _ := antroom.Inside(v.Room); w.Steps() < 4999 || w.Steps() > 5000 {
		t.Errorf("half a second at 10k a second took %d steps", w.Steps())
	}
	v.Change("reverse", "on")
	check(t, v.Frames(100))
	wantFact(t, v, "Cells", "0")
	v.Press("back")
	wantCommand(t, v, "formic ant run RL --steps 1 --reverse -o ants.png")

	v.Change("gallery", "worm")
	if v.Press("back"); v.Set("reverse", "on") == nil || v.Set("steps", "-1") == nil {
		t.Error("a rule that cannot be undone goes backwards")
	}
	wantFact(t, v, "Step", "29,999")
	checkCommand(t, v)
}

func TestSmallEditsAtTheStartAreFlags(t *testing.T) {
	v := open(t, "rule", "RLR", "steps", "0", "ink", "2")
	drag(v, "paint", 256, 160, 272, 160)
	v.Change("tool", "ant", "heading", "W")
	v.Do(stage.Action{Kind: stage.Tap, X: 240, Y: 128})
	v.Change("steps", "100", "rule", "RL")
	wantCommand(t, v, "formic ant run RL --ant 0,0,N --ant 0,-2,W --cell 1,0 --cell 2,0 --steps 100 -o ants.png")
	checkCommand(t, v)
	v.Press("wipe")
	wantCommand(t, v, "formic ant run RL --steps 100 -o ants.png")
}

func TestAnyHistoryHasATrueCommandAndLink(t *testing.T) {
	for seed, settings := range [][]string{
		{"gallery", "langton"}, {"gallery", "worm"}, {"gallery", "hex-chaos"}, {"gallery", "cube-highway"},
		{"rule", "RL", "world", "field", "size", "16", "ants", "2"}, {"world", "torus", "size", "24", "ants", "3", "collide", "block"},
	} {
		v, random := roomtest.Open(t, unproved, append(settings, "steps", "300")...), rand.New(rand.NewPCG(uint64(seed), 0))
		for i := range needs.Cases(12, 24) {
			x, y := 100+random.IntN(280), 60+random.IntN(200)
			switch random.IntN(8) {
			case 0, 1:
				drag(v, []string{"paint", "erase"}[i%3/2], x, y, 240, 160)
			case 2:
				v.Change("tool", "ant")
				_ = v.Act(stage.Action{Kind: stage.Tap, X: x, Y: y}) // it may be outside
			case 3:
				v.Do(stage.Action{Kind: stage.Zoom, Steps: i%3 - 1, X: x, Y: y}, stage.Action{Kind: stage.Pan, X: 7})
			case 4:
				v.Press([]string{"wipe", "back", "restart"}[i%3])
			default:
				v.Change("steps", strconv.Itoa(random.IntN(600)))
			}
			if v.Rest(); i%6 == 5 {
				v.Check()
				checkCommand(t, v)
			}
		}
	}
}

// idleHost does no work beside the room.
type idleHost struct{ stage.Host }

func (idleHost) Go(string, func(context.Context) func() error) {}

func unproved(host stage.Host) stage.Room { return antroom.New(idleHost{host}) }

func TestAgesAreTheCommands(t *testing.T) {
	v := open(t, "gallery", "langton", "colour", "age", "reverse", "on", "speed", "12")
	v.Looks.Dark = true
	v.Press("play")
	check(t, v.Frames(5))
	v.Press("play")
	v.Press("back")
	w, ages, palette := antroom.Inside(v.Room)
	scene, err := view.Scene(w, ages, palette)
	check(t, err)
	camera, err := view.Look{}.Camera(w, scene)
	check(t, err)
	var want bytes.Buffer
	if check(t, pattern.WritePNG(&want, picture.Render(scene, camera))); !bytes.Equal(export(t, v, "ants.png"), want.Bytes()) {
		t.Error("the command draws other ages")
	}
}

func TestEveryExport(t *testing.T) {
	for _, name := range needs.Cases([]string{"langton"}, []string{"langton", "hex-chaos", "cube-highway"}) {
		v := open(t, "gallery", name, "steps", "2")
		v.Looks.Width, v.Looks.Height = 640, 32
		v.Rest()
		v.Do(stage.Action{Kind: stage.Zoom, Steps: 3, X: 320, Y: 16})
		for _, e := range v.Panel().Exports {
			if !e.FFmpeg && len(export(t, v, e.File)) == 0 {
				t.Errorf("%s of %s is empty", e.File, name)
			}
		}
	}
}

func TestStartFiles(t *testing.T) {
	snapshot := export(t, open(t, "gallery", "hex-chaos", "world", "torus", "steps", "700"), "ants.formic")
	rle := export(t, open(t, "rule", "LLRR", "steps", "800"), "ants.rle")
	v := open(t)
	for _, c := range []struct {
		data       []byte
		step, rule string
	}{{snapshot, "700", "L2NNL1L2L1"}, {rle, "800", "LLRR"}, {[]byte("\ufeff#.#\r\n.#.\r\n"), "0", "LLRR"}} {
		v.Do(stage.Action{Kind: stage.Open, Name: "start", Value: "mine", Data: c.data})
		if wantFact(t, v, "Step", c.step); v.Control("rule").Value != c.rule {
			t.Errorf("the rule is %s, want %s", v.Control("rule").Value, c.rule)
		}
		v.Change("steps", "1000")
		checkCommand(t, v)
	}
	if v.Act(stage.Action{Kind: stage.Open, Name: "start", Value: "torn", Data: snapshot[:60]}) == nil || v.Control("start").Value != "mine" {
		t.Error("a torn snapshot was taken")
	}
	worm := []byte("x = 1, y = 1, rule = Worm-1040512\nA!")
	if v.Act(stage.Action{Kind: stage.Open, Name: "start", Value: "worm", Data: worm}) == nil {
		t.Error("a pattern was taken without its rule")
	}
}

func TestSearch(t *testing.T) {
	v := open(t, "search-colours", "2-6", "search-steps", "20k")
	v.Press("search")
	results := export(t, v, "found.jsonl")
	opened := open(t)
	// As after a kill, and an editor.
	untidy := "\ufeff" + strings.ReplaceAll(string(results), "\n", "\r\n\r\n") + `{"n":3,"ru`
	opened.Do(stage.Action{Kind: stage.Open, Name: "results", Value: "found.jsonl", Data: []byte(untidy)})
	wantFact(t, v, "Highways", strconv.Itoa(bytes.Count(results, []byte(`"highway"`))))
	for v.Control("later").Disabled == opened.Control("later").Disabled {
		here, there := v.Control("found").Choices, opened.Control("found").Choices
		if !slices.Equal(here, there) || v.Pictures[here[0].Picture] == nil {
			t.Fatalf("the search shows %v, and the command's results %v", here, there)
		} else if v.Control("later").Disabled {
			break
		}
		v.Press("later")
		opened.Press("later")
	}
	v.Change("search-verdict", "highway", "search-order", "family", "search-containing", "rrl")
	v.Change("found", v.Control("found").Choices[0].Value)
	wantFact(t, v, "Period", "18 steps")
	v.Check()
	v.Change("rule", "RL", "found", v.Control("found").Value)
	wantFact(t, v, "Period", "18 steps")

	if v.Change("search-colours", "40"); v.Act(stage.Action{Kind: stage.Press, Name: "search"}) == nil {
		t.Error("a vast family is searched")
	}
	odd := bytes.Replace(results, []byte(`"n":2`), []byte("?"), 1)
	if err := v.Act(stage.Action{Kind: stage.Open, Name: "results", Value: "odd.jsonl", Data: odd}); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("a damaged file gave %v", err)
	}
}

func TestACycleOpensWithCellsPainted(t *testing.T) {
	v := open(t, "lattice", "cube", "search-colours", "2", "search-turns", "RU", "search-verdict", "cycle")
	v.Press("search")
	if v.Change("found", v.Control("found").Choices[0].Value); v.Fact("Cells") == "0" || v.Fact("Fate") != "cycle from step 0" {
		t.Errorf("it has %s cells, and its fate is %q", v.Fact("Cells"), v.Fact("Fate"))
	}
}

func TestMonkey(t *testing.T) {
	for seed := range needs.Cases[uint64](1, 2) {
		roomtest.Monkey(t, unproved, seed, 120, "steps", "500")
	}
}

func TestAProofSaysThatItStartsFromTheEdit(t *testing.T) {
	v := open(t, "rule", "RL", "steps", "12000")
	wantFact(t, v, "Fate", "highway from step 9,977")
	if note := v.Control("proof").Value; strings.Contains(note, "starts from") {
		t.Errorf("with no edit, the note is %q", note)
	}
	v.Change("tool", "paint")
	v.Do(stage.Action{Kind: stage.Down, X: 470, Y: 10}, stage.Action{Kind: stage.Up, X: 470, Y: 10})
	wantFact(t, v, "Fate", "highway by step 12,000")
	wantFact(t, v, "Onset", "step 12,000 or earlier")
	if note := v.Control("proof").Value; !strings.HasPrefix(note, "The proof starts from your last edit, at step 12,000,") {
		t.Errorf("the note is %q", note)
	}
}
