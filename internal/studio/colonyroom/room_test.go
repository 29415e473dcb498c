package colonyroom

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	walker     = "proc main() {\n    if not move { turn left }\n}\n"
	smallWorld = "5\n3\n# # # # #\n # + 5 - #\n# # # # #\n"
)

// open opens the room on a short match.
func open(t *testing.T, settings ...string) *roomtest.Visit {
	return roomtest.Open(t, New, append([]string{"rounds", "4000"}, settings...)...)
}

func typing(text string) stage.Action {
	return stage.Action{Kind: stage.Feed, Name: "text", Value: "1", Data: []byte(text)}
}

func handing(control, name, text string) stage.Action {
	return stage.Action{Kind: stage.Open, Name: control, Value: name, Data: []byte(text)}
}

func TestTheContentTellsABrainsFormat(t *testing.T) {
	for text, dialect := range map[string]string{
		"; by Ann\nMove 0 0\n": "ant", "Move\u00a00 0": "ant", ";\n" + walker: "brain", "// Move 0 0\n" + walker: "brain",
	} {
		v := open(t)
		v.Do(handing("brain-file", "entry.txt", text))
		v.Rest()
		if e := editorOf(v); e.Dialect != dialect || e.Fault != nil || !e.Checked {
			t.Errorf("%q gives %+v", text, e)
		}
	}
}

func editorOf(v *roomtest.Visit) extra { return v.Panel().Extra.(extra) }

func gameOf(v *roomtest.Visit) *colony.Game { return v.Room.(*room).match.Game }

func commandOf(t *testing.T, v *roomtest.Visit, file string) string {
	t.Helper()
	c, err := v.Command(file)
	if err != nil {
		t.Fatal(err)
	}
	line := c.String()
	for _, input := range c.Inputs {
		line += " <" + input.Name
	}
	return line
}

func plainGame(t *testing.T, red, black string, board uint64, seed uint32) *colony.Game {
	var both [2]colony.Brain
	for i, name := range []string{red, black} {
		p, err := brains.Compile(name)
		if err != nil {
			t.Fatal(err)
		}
		both[i] = p.Brain
	}
	g, err := colony.NewGame(worldgen.Generate(board), both[0], both[1], seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestScrubbingIsTheRules(t *testing.T) {
	v := open(t, "brain", "bananas1", "against", "forager", "colour", "black", "board", "7", "seed", "9", "ant", "100")
	plain, rounds := plainGame(t, "forager", "bananas1", 7, 9), []int{3999, 0, 1, 2500, 2499, 2510, 700, 4000}
	dumps, lasts, last := map[int][]byte{}, map[int]string{}, "nothing yet"
	for {
		if slices.Contains(rounds, plain.Round) {
			dumps[plain.Round], lasts[plain.Round] = plain.AppendDump(nil), last
		}
		if plain.Round == 4000 {
			break
		}
		plain.Step(func(e colony.Event) {
			if e.Ant == 100 {
				last = trace.Deed{Succeeded: e.Succeeded}.Describe(plain.Brains[plain.Ants[100].Colour][e.State])
			}
		})
	}
	for _, round := range rounds {
		v.Change("round", strconv.Itoa(round))
		if !bytes.Equal(gameOf(v).AppendDump(nil), dumps[round]) || v.Fact("Last") != lasts[round] {
			t.Errorf("round %d is another position, or the ant's last turn is %q and not %q", round, v.Fact("Last"), lasts[round])
		}
	}
	c, score := v.Events[len(v.Events)-1].Value.(chart), plain.Score()
	if c.Rounds[chartSteps] != 4000 || c.Food[0][chartSteps] != score[0].Food || c.Food[1][chartSteps] != score[1].Food || !strings.HasPrefix(strings.ToLower(v.Fact("Winner")), score.Winner()) {
		t.Errorf("the result is %q, and not %v", v.Fact("Winner"), score)
	}
	if got, want := commandOf(t, v, "round.png"), "formic colony match forager bananas1 --board 7 --seed 9 --rounds 4000 --markers red:345 -o round.png"; got != want {
		t.Errorf("the command is %s", got)
	}
	v.Check()
}

func TestPlaying(t *testing.T) {
	v := open(t, "round", "3900", "speed", "600")
	v.Press("play")
	if err := v.Frames(4); err != nil || gameOf(v).Round < 3945 || gameOf(v).Round > 3950 {
		t.Errorf("five frames came to round %d: %v", gameOf(v).Round, err)
	}
	if err := v.Frames(100); err != nil || gameOf(v).Round != 4000 || v.Control("play").Icon != "play" {
		t.Errorf("it ends on round %d: %v", gameOf(v).Round, err)
	}
}

func TestTheLastGoodBrainPlaysOn(t *testing.T) {
	v := open(t)
	v.Do(typing(walker))
	before := gameOf(v).AppendDump(nil)
	for text, want := range map[string]fault{
		"proc main() {\n    var é = @\n}": {Line: 2, Column: 13},
		"; mine\r\n\r\nMove 0 7\r\n":      {Line: 3},
		"":                                {Line: 1, Column: 1},
	} {
		v.Do(typing(text))
		if got := editorOf(v).Fault; got == nil || got.Line != want.Line || got.Column != want.Column || !bytes.Equal(before, gameOf(v).AppendDump(nil)) {
			t.Errorf("%q has the fault %+v, or has changed the match", text, got)
		}
		if _, err := v.Command(compiledFile); err == nil {
			t.Errorf("an older brain is compiled for %q", text)
		}
		if p := v.Panel(); !strings.HasPrefix(p.Exports[0].Label, "Older brain") || !strings.Contains(p.Caption, "older brain") {
			t.Errorf("the export is %q, under %q", p.Exports[0].Label, p.Caption)
		}
		c, err := v.Command("round.png")
		var given strings.Builder
		if err != nil || c.Inputs[0].Write(&given) != nil || given.String() != walker {
			t.Errorf("the command is given %q: %v", given.String(), err)
		}
		v.Check()
	}
	v.Do(typing(brains.Text("idle")))
	if got := commandOf(t, v, compiledFile); editorOf(v).Fault != nil || got != "formic colony build idle -o compiled.ant" {
		t.Errorf("a built-in brain's text gives %s", got)
	}
}

func TestImportsNeverReachTheDisk(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "steps.brain"), []byte(walker), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	v := open(t)
	for _, name := range []string{"steps.brain", filepath.Join(folder, "steps.brain"), "../" + filepath.Base(folder) + "/steps.brain"} {
		text := `import "` + name + `"`
		v.Do(typing(text), handing("rival-file", "theirs.brain", text))
		if f := editorOf(v).Fault; f == nil || !strings.Contains(f.Message, "no library") || !strings.Contains(v.Control("rival-fault").Value, "no library") {
			t.Errorf("%s: %+v", text, f)
		}
		if got := commandOf(t, v, "food.csv"); got != "formic colony match forager bananas2 --rounds 4000 -o food.csv" {
			t.Errorf("%s: the command is %s", text, got)
		}
	}
	for _, name := range []string{"../steps.brain", "-o.brain", "Mine.brain", "steps.ant"} {
		if v.Act(handing("library-file", name, walker)) == nil {
			t.Errorf("a library is called %s", name)
		}
	}
	v.Do(typing(`import "steps.brain"`), handing("library-file", "steps.brain", walker), handing("library-file", "unused.brain", ""))
	if got := commandOf(t, v, "food.csv"); got != "formic colony match mine.brain bananas2 --rounds 4000 -o food.csv <mine.brain <steps.brain" {
		t.Errorf("the command is %s", got)
	}
	v.Press("pick")
	if e := editorOf(v); e.Lines != nil || e.Excerpt.File != "steps.brain" || !strings.Contains(e.Excerpt.Lines[e.Excerpt.Line-e.Excerpt.First], "move") {
		t.Errorf("the ant is at %v, %+v", e.Lines, e.Excerpt)
	}
	v.Check()
}

func TestHandedFiles(t *testing.T) {
	v := open(t)
	v.Do(handing("brain-file", "A.ANT", "\ufeffmove 0 0\r\n"), handing("rival-file", "b.brain", walker), handing("world-file", "c.world", smallWorld))
	at := slices.IndexFunc(v.Events, func(e roomtest.Event) bool { d, ok := e.Value.(*news); return ok && d.Own })
	if at < 0 || string(v.Events[at].Data) != "move 0 0\n" || v.Fact("Red ants") != "1" {
		t.Errorf("the editor was given event %d, and red has %s ants", at, v.Fact("Red ants"))
	}
	if got := commandOf(t, v, dumpFile); got != "formic colony match mine.ant rival.brain --board handed.world --rounds 3000 --dump match.dump.gz <mine.ant <rival.brain <handed.world" {
		t.Errorf("the command is %s", got)
	}
	v.Check()
	v.Change("ant", "0")
	if err := v.Act(stage.Action{Kind: stage.Press, Name: nextMove}); err != nil || v.Frames(9) == nil || gameOf(v).Round != 3000 {
		t.Errorf("an ant that is stuck moved in round %d: %v", gameOf(v).Round, err)
	}
	for _, a := range []stage.Action{
		handing("brain-file", "a.ant", strings.Repeat(" ", maxText+1)), handing("brain-file", "a.png", "\x89PNG\x00"),
		handing("world-file", "a.world", "300\n1\n"+strings.Repeat(".", 300)), handing("world-file", "a.world", "5\n3\n#"),
	} {
		if v.Act(a) == nil {
			t.Errorf("%s is taken: %.20q", a.Value, a.Data)
		}
	}
	v.Change("board", "1")
	if _, err := v.Command(dumpFile); err == nil {
		t.Error("30 million lines are dumped")
	}
}

func TestLinksAreBounded(t *testing.T) {
	v := open(t)
	if link := (&packed{text: strings.Repeat("\n", 2*maxText)}).linked(); link == "" || v.Set("source", link) == nil {
		t.Errorf("%d characters inflate to 2 MiB", len(link))
	}
	if link := (&packed{text: walker}).linked(); v.Set("source", link[:len(link)/2]) == nil {
		t.Error("half a link is taken")
	}
	var long strings.Builder
	for random := rand.New(rand.NewPCG(1, 2)); long.Len() < 100_000; {
		fmt.Fprintln(&long, "Move 0 0 ;", random.Uint64())
	}
	v.Do(typing(long.String()))
	if want := []stage.Setting{{Name: "rounds", Value: "4000"}, {Name: "omitted", Value: "on"}}; !slices.Equal(v.Link(), want) || len(editorOf(v).Warnings) != 1 {
		t.Errorf("the link is %.80v", v.Link())
	}
	if v.Reload().Room.(*room).mine.brain.source.text != long.String() {
		t.Error("a reload lost a brain that is too long for a link")
	}
	v.Do(typing(long.String() + "fault"))
	if mine := v.Reload().Room.(*room).mine; mine.brain.source.text != long.String() || mine.wanted.text != long.String()+"fault" {
		t.Error("a reload lost the long text with a fault, or the brain that played for it")
	}
	if err := open(t).Set("omitted", "on"); err == nil {
		t.Error("a link does not say that it lacks a text")
	}
}

func TestFollowing(t *testing.T) {
	v := open(t)
	v.Check()
	const id = 20
	shot, spot := v.Room.(*room).shot(v.Looks), view.SpotOf(gameOf(v).Ants[id].At)
	v.Do(stage.Action{Kind: stage.Tap, X: shot.Size.X/2 + int((spot.X-shot.Middle.X)*shot.Width), Y: shot.Size.Y/2 + int((spot.Y-shot.Middle.Y)*shot.Width)})
	if got := v.Control("ant").Value; got != strconv.Itoa(id) || v.Control("speed").Value != strconv.Itoa(readingSpeed) {
		t.Fatalf("the tap picked %q", got)
	}
	v.Change("ant", strconv.Itoa(slices.IndexFunc(gameOf(v).Ants, func(a colony.Ant) bool { return a.Colour == colony.Red && !a.Dead })))
	r, moves := v.Room.(*room), 0
	for range 40 {
		a := *r.followed()
		line := strings.Split(brains.Text("forager"), "\n")[editorOf(v).Lines[0]-1]
		v.Press(nextTurn)
		if moved := r.followed().At != a.At; r.watch.last.State != a.State || moved && !strings.Contains(line, "move") {
			t.Errorf("state %d on the line %q %s", a.State, line, v.Fact("Last"))
		} else if moved {
			moves++
		}
	}
	from := r.followed().At
	v.Press(nextMove)
	if a := r.followed(); moves == 0 || a.At != from.Next(a.Direction) || a.Resting != colony.Rest || r.shot(v.Looks).Middle != view.SpotOf(a.At) {
		t.Errorf("after %d moves, the next took it from %v to %+v", moves, from, a)
	}
	v.Check()
	v.Do(stage.Action{Kind: stage.Pan, X: 31, Y: -7}, stage.Action{Kind: stage.Zoom, Steps: 1, X: 5, Y: 5})
	v.Check()
	if v.Press("release"); v.Control("speed").Value != strconv.Itoa(usualSpeed) {
		t.Errorf("the speed stays at %s", v.Control("speed").Value)
	}
	v.Check()
}

func TestMonkey(t *testing.T) {
	roomtest.Monkey(t, New, 1, 80, "rounds", "500")
	roomtest.Monkey(t, New, 2, 80, "rounds", "500", "ant", "1", "world", (&packed{text: smallWorld}).linked())
}

func FuzzUnpack(f *testing.F) {
	f.Add((&packed{text: walker}).linked())
	f.Fuzz(func(t *testing.T, link string) {
		if p, err := unpack(link); err == nil && (len(p.text) > maxText || strings.ContainsAny(p.text, "\r\x00")) {
			t.Errorf("%q gives %d bytes, or is not plain text", link, len(p.text))
		}
	})
}
