//go:build unix

package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/antroom"
	"github.com/formic-lab/formic/internal/studio/colonyroom"
	"github.com/formic-lab/formic/internal/studio/levelroom"
	"github.com/formic-lab/formic/internal/studio/liferoom"
	"github.com/formic-lab/formic/internal/studio/liveroom"
	"github.com/formic-lab/formic/internal/studio/musicroom"
	"github.com/formic-lab/formic/internal/studio/shaperoom"
	studiostage "github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/evolve"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/synth"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

// insideFlag has this program run one of the sweep's library or room lines. A process of its own
// gives the line its own peak of memory.
const insideFlag = "--inside"

// inside prints the processor time of a line, without this program's start.
func inside(words []string) {
	began := processorTime()
	if words[0] == "room" {
		visit(words[1], words[2:])
	} else {
		library[words[1]](context.Background(), int(must(strconv.ParseFloat(words[2], 64))))
	}
	fmt.Println((processorTime() - began).Seconds())
}

func sure(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	sure(err)
	return value
}

// library has the call beneath each bare command, at a size.
var library = map[string]func(ctx context.Context, n int){
	"text": func(_ context.Context, numbers int) {
		out := bufio.NewWriter(must(os.Create("numbers.csv")))
		for i := range numbers {
			must(out.Write(append(strconv.AppendInt(out.AvailableBuffer(), int64(i%1000), 10), ',')))
		}
		sure(out.Flush())
	},
	"run": func(ctx context.Context, steps int) { must(loneAnt("RLR").Step(ctx, int64(steps))) },
	"analyze": func(ctx context.Context, steps int) {
		must(analysis.Analyze(ctx, loneAnt("RLR"), analysis.Options{Steps: int64(steps)}))
	},
	"search": func(ctx context.Context, steps int) {
		family := must(search.Letters(grid.Square, search.Range{2, 6}, []ant.Turn{ant.Left, ant.Right}))
		s := search.Search{Family: family, Budget: search.Budget{Steps: int64(steps), Memory: 256 << 20}}
		sure(s.Run(ctx, batch.Pool{}, func([]search.Record) error { return nil }))
	},
	"live": func(_ context.Context, seconds int) {
		in, frame := live.New(live.Source), image.NewRGBA(image.Rect(0, 0, 640, 360))
		var painter live.Painter
		for n := range 30 * seconds {
			in.Advance(live.Frame{Seconds: float64(n) / 30, Width: 640, Height: 360})
		}
		painter.Draw(frame, &in.Settings, in.Field(), nil)
	},
	"match": func(ctx context.Context, rounds int) {
		game := must(colony.NewGame(worldgen.Generate(1), brain("forager"), brain("wanderer"), colony.Seed))
		sure(game.Play(ctx, rounds))
	},
	"build": func(context.Context, int) { brain("champion") },
	"tournament": func(ctx context.Context, rounds int) {
		plan := tournament.Plan{Seeds: tournament.Seeds(1), Rounds: rounds}
		plan.Boards = []*colony.Board{worldgen.Generate(1), worldgen.Generate(2)}
		plan.Brains = append(plan.Brains, brain("forager"), brain("wanderer"))
		sure(must(tournament.New(plan)).Play(ctx, batch.Pool{}, ignoreResult))
	},
	"tune": func(ctx context.Context, rounds int) {
		plan := tune.Plan{Source: must(lang.Load("wanderer", brains.Loader(nil))), Budget: 60, Rounds: rounds}
		must(must(tune.New(plan)).Run(ctx, batch.Pool{}, 1, ignoreResult))
	},
	"life": func(ctx context.Context, side int) {
		size := grid.Point{X: int64(side), Y: int64(side)}
		w := must(life.New(life.Setup{Rule: life.Conway, Topology: life.Torus, Size: size}))
		sure(w.Soup(ctx, w.Edges(), 0.35, 1))
		sure(w.Step(ctx, 1000))
	},
	"cave": func(ctx context.Context, side int) {
		level.Measure(must(cave.Generate(ctx, cave.Options{Width: side, Height: side, Seed: 1})).Map)
	},
	"evolve": func(ctx context.Context, budget int) {
		s := evolve.Search{Targets: evolve.Usual(32, 32), Seed: 1, Budget: budget, Rules: 4, Unseen: 20}
		_, _, err := s.Breed(ctx, batch.Pool{}, func(int) {})
		sure(err)
	},
	"maze": func(ctx context.Context, side int) {
		m := must(maze.Generate(ctx, must(maze.Grid(side, side, nil)), maze.Options{Seed: 1}))
		m.Census()
		m.Rate(m.Solve())
	},
	"shape": func(ctx context.Context, width int) {
		drawing := plan.Builtin("mbb", width, width/3)
		problem := must(drawing.Problem(nil, 0))
		design := must(shape.Optimise(ctx, problem, shape.Options{}))
		must(part.Make(ctx, must(drawing.Spec(nil, problem)), problem, design, part.Options{}))
	},
	"music": func(ctx context.Context, bars int) {
		o := music.Presets()[0].Options
		o.Seed, o.Bars = 1, bars
		sure(synth.WriteWAV(ctx, must(os.Create("a.wav")), must(music.Compose(ctx, o))))
	},
}

func loneAnt(rule string) *ant.World {
	return must(ant.New(ant.Lone(must(ant.ParseRule(grid.Square, rule)))))
}

func brain(name string) colony.Brain { return must(brains.Compile(name)).Brain }

func ignoreResult(int, tournament.Result) error { return nil }

var rooms = map[string]func(studiostage.Host) studiostage.Room{
	"ants": antroom.New, "live": liveroom.New, "colony": colonyroom.New, "life": liferoom.New,
	"levels": levelroom.New, "shape": shaperoom.New, "music": musicroom.New,
}

var errAtRest = errors.New("the room is at rest")

// A viewer is a page that shows each frame at once, until the room rests or it has seen enough.
// It exports nothing, so its Runner is nil.
type viewer struct {
	studiostage.Runner
	requests chan any
	frames   int
}

// visit follows a link to a room. The setting "frames" is the viewer's own.
func visit(room string, link []string) {
	v := &viewer{requests: make(chan any, 1)}
	settings := studiostage.List{}
	for _, pair := range link {
		if name, value, _ := strings.Cut(pair, "="); name == "frames" {
			v.frames = must(strconv.Atoi(value))
		} else {
			settings.Add(name, value)
		}
	}
	view := studiostage.View{Width: 640, Height: 360, Ratio: 1, Calm: v.frames == 0}
	v.requests <- map[string]any{"kind": "start", "view": view, "settings": settings}
	if err := studiostage.Serve(context.Background(), v, rooms[room], v); !errors.Is(err, errAtRest) {
		log.Fatal(err)
	}
}

func (*viewer) HasFFmpeg() bool { return false }

func (v *viewer) Read(ctx context.Context) ([]byte, error) {
	select {
	case request := <-v.requests:
		header, err := json.Marshal(request)
		return append(binary.LittleEndian.AppendUint32(nil, uint32(len(header))), header...), err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (v *viewer) Write(_ context.Context, message []byte) error {
	header := message[4:][:binary.LittleEndian.Uint32(message)]
	var reply struct {
		Kind  string
		Value struct{ Busy bool }
	}
	_ = json.Unmarshal(header, &reply) // only an update's value fits
	switch reply.Kind {
	case "problem":
		return errors.New(string(header))
	case "update":
		if v.frames--; v.frames == 0 || !reply.Value.Busy {
			return errAtRest
		}
		v.requests <- map[string]any{"kind": "shown"}
	}
	return nil
}
