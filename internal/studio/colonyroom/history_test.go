package colonyroom

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/tool/colonytool"
)

const importer = `import "steps.brain"`

var newStep = stage.Action{Kind: stage.Press, Name: "new-step"}

func textOf(v *roomtest.Visit) string { return v.Room.(*room).mine.wanted.text }

func undo(t *testing.T, v *roomtest.Visit) {
	t.Helper()
	if err := v.Undo(); err != nil {
		t.Fatal(err)
	}
	v.Rest()
}

func TestUndoing(t *testing.T) {
	play := roomtest.Play{
		Open: New, Moves: 30, Agrees: func(v *roomtest.Visit) { agrees(t, v) },
		Settings: []string{"rounds", "60", "brain", "idle", "against", "wanderer"},
		Values: map[string][]string{
			"brain": {"idle", "wanderer"}, "against": {"idle", "wanderer"}, "board": {"2", "3"}, "seed": {"7", "dusk"},
			"rounds": {"40", "90"}, "go": {"0", "33"}, "ant": {"", "0", "1"},
		},
		Files: []stage.Action{
			typing(walker), typing(importer), typing("proc main() { a fault"), typing(""),
			handing("brain-file", "a.ant", "Move 0 0\n"), handing("world-file", "small.world", smallWorld),
			handing("rival-file", "b.brain", importer), handing("rival-file", "c.brain", walker),
			handing("library-file", "steps.brain", walker), handing("library-file", "steps.brain", "a fault"),
			handing("library-file", "unused.brain", ""),
		},
	}
	for seed := range uint64(needs.Cases(2, 30)) {
		roomtest.Undoing(t, seed, play)
	}
}

// agrees plays the command's match from its arguments and inputs alone, and holds it to the room's.
func agrees(t *testing.T, v *roomtest.Visit) {
	v.Check()
	c, err := v.Command("round.png")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]*bytes.Buffer{}
	for _, input := range c.Inputs {
		files[input.Name] = new(bytes.Buffer)
		err = errors.Join(err, input.Write(files[input.Name]))
	}
	read := func(name string) (io.ReadCloser, error) {
		if files[name] == nil {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(files[name].String())), nil
	}
	settings := colonytool.Defaults()
	for flag := range slices.Chunk(c.Args[4:len(c.Args)-2], 2) {
		err = errors.Join(err, settings.Table().Set(flag[0][2:], flag[1]))
	}
	board := worldgen.Generate(settings.Board.Number)
	if name := settings.Board.File; name != "" {
		board = must(colony.ReadBoard(files[name], name))
	}
	brain := func(name string) colony.Brain {
		if strings.HasSuffix(name, ".ant") {
			return must(lang.ReadAnt(files[name], name)).Brain
		}
		return must(must(lang.Load(name, brains.Loader(read))).CompileContext(t.Context(), nil)).Brain
	}
	game := must(colony.NewGame(board, brain(c.Args[2]), brain(c.Args[3]), settings.GameSeed()))
	err = errors.Join(err, game.Play(t.Context(), settings.Rounds))
	if err != nil || !bytes.Equal(game.AppendDump(nil), gameOf(v).AppendDump(nil)) {
		t.Errorf("%s gives another position: %v", c, err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTypingMakesSteps(t *testing.T) {
	v := open(t, "rounds", "50").Reload()
	first := v.Steps()
	for _, a := range []stage.Action{typing("proc"), typing(walker), newStep, typing(walker + "p"), typing(walker + "pr")} {
		if err := v.Act(a); err != nil {
			t.Fatal(err)
		}
		v.Settle() // both before the compiler's word and after it
		if _, err := v.Command("round.png"); err == nil && a.Kind == stage.Feed {
			t.Error("an older brain is exported while the text is compiled")
		}
		v.Rest()
		v.Settle()
	}
	if v = v.Reload(); v.Steps() != first+2 || textOf(v) != walker+"pr" || editorOf(v).Fault == nil {
		t.Errorf("%d steps lead to %q", v.Steps()-first, textOf(v))
	}
	if undo(t, v); textOf(v) != walker {
		t.Errorf("Undo gave %q", textOf(v))
	}
}

func TestWhatGoesIsNamedAndComesBack(t *testing.T) {
	v := open(t, "rounds", "50")
	v.Do(handing("library-file", "steps.brain", walker), handing("library-file", "unused.brain", ""), typing(importer),
		handing("rival-file", "theirs.brain", walker), handing("world-file", "small.world", smallWorld))
	for what, change := range map[string]func(){
		"your brain":          func() { v.Change("brain", "idle") },
		"the rival's brain":   func() { v.Change("against", "idle") },
		"the world":           func() { v.Press("another") },
		"the libraries":       func() { v.Press("forget") },
		"earlier steps.brain": func() { v.Do(handing("library-file", "steps.brain", "a fault")) },
	} {
		v.Notices = nil
		if change(); len(v.Notices) != 1 || !strings.Contains(v.Notices[0], what) {
			t.Errorf("the loss of %s gave %q", what, v.Notices)
		}
		v.Check()
		undo(t, v)
		got := v.Control("rival-file").Value + " " + v.Control("world-file").Value + " " + v.Control("library-file").Value
		if got != "theirs.brain small.world steps.brain, unused.brain" || textOf(v) != importer || editorOf(v).Fault != nil {
			t.Errorf("after the loss of %s, Undo gave %q and %q", what, got, textOf(v))
		}
	}
}

func TestUndoReplaysOnlyAnotherMatch(t *testing.T) {
	v := open(t, "rounds", "50")
	for name, value := range map[string]string{"markers": "none", "seed": "9", "board": "2", "brain": "idle"} {
		v.Change(name, value)
		game := gameOf(v)
		if undo(t, v); (gameOf(v) == game) != (name == "markers") {
			t.Errorf("undoing %s kept the wrong match, or replayed the same", name)
		}
		agrees(t, v)
	}
}

func TestTheLinkAndUndoKeepTheMoment(t *testing.T) {
	v := open(t, "rounds", "500", "round", "123")
	v.Press("pick")
	v.Press("play")
	round := gameOf(v).Round
	if linked := roomtest.Follow(t, New, v.Link()); gameOf(linked).Round != round {
		t.Errorf("at round %d, the link is %v", round, v.Link())
	}
	v.Change("seed", "9")
	if err := v.Undo(); err != nil || v.Room.(*room).round != round || v.Control("play").Icon != "pause" {
		t.Errorf("Undo at round %d gave %v: %v", round, v.Settings(), err)
	}
	if v.Press("release"); v.Control("speed").Value != strconv.Itoa(usualSpeed) {
		t.Errorf("the speed stays at %s", v.Control("speed").Value)
	}
}
