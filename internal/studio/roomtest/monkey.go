package roomtest

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// oddValues are what a mistyped control or link may hold.
var oddValues = []string{
	"", " ", "0", "-1", "NaN", "Inf", "1e999", "9223372036854775808", "0x0", "1,2", ",,", "on", "<b>é</b>", "'", "\x00",
	"--output=/elsewhere/x.png", "/elsewhere/file.txt", "../elsewhere.txt", strings.Repeat("R", 5000),
}

var pointing = []stage.ActionKind{stage.Tap, stage.Down, stage.Drag, stage.Up, stage.Pan, stage.Zoom, stage.Stride}

// Monkey uses a room's controls at random, with good values and bad, and in any order.
// The room may refuse, but must not panic, nor let a path into its commands.
func Monkey(t *testing.T, open func(stage.Host) stage.Room, seed uint64, moves int, settings ...string) {
	v := Open(t, open, settings...)
	random := rand.New(rand.NewPCG(seed, 0))
	for range moves {
		c := pick(random, v.Controls())
		odd := pick(random, oddValues)
		switch n := random.IntN(8); {
		case n == 0:
			kind := pick(random, pointing)
			x, y := random.IntN(600)-60, random.IntN(400)-40
			_ = v.Act(stage.Action{Kind: kind, X: x, Y: y, Steps: random.IntN(5) - 2})
		case n == 1 && len(v.Settings()) > 0:
			_ = v.Set(pick(random, v.Settings()).Name, odd)
		case n == 2 || c.Kind == stage.Text:
			_ = v.Set(c.Name, odd)
		case c.Kind == stage.File:
			_ = v.Act(stage.Action{Kind: stage.Open, Name: c.Name, Value: "../elsewhere.txt", Data: []byte(odd)})
		case c.Kind == stage.Slider:
			_ = v.Set(c.Name, strconv.FormatFloat(pick(random, []float64{c.Min, c.Max}), 'f', -1, 64))
		case c.Kind == stage.Toggle:
			_ = v.Set(c.Name, stage.OnOff(c.Value != "on"))
		case len(c.Choices) > 0:
			_ = v.Set(c.Name, pick(random, c.Choices).Value)
		default:
			_ = v.Act(stage.Action{Kind: stage.Press, Name: c.Name})
		}
		_ = v.Frames(random.IntN(3))
		v.checkPanel()
		v.checkCommands()
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (v *Visit) checkCommands() {
	for _, export := range v.Panel().Exports {
		command, _ := v.Command(export.File)
		for i, arg := range command.Args {
			// A seed is any text, and is never opened.
			isSeed := strings.HasPrefix(arg, "--seed=") || i > 0 && command.Args[i-1] == "--seed"
			if strings.Contains(arg, "elsewhere") && !isSeed {
				v.t.Fatalf("a path has got into %s", command)
			}
		}
		for _, input := range command.Inputs {
			if !filepath.IsLocal(input.Name) {
				v.t.Fatalf("an input is called %q", input.Name)
			}
		}
	}
}
