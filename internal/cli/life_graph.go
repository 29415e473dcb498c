package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

// A graphRun is one run of life on a graph, and its outputs.
type graphRun struct {
	name       string
	tiling     graph.Tiling // the zero one for a file
	graph      *graph.Graph
	rule       graph.Rule
	world      *graph.World
	end        int64
	pickedSeed uint64 // 0 if none was picked
	palette    picture.Palette
	scale      int
	lifeOutputs
}

func (f *lifeFlags) runOnGraph(args []string) error {
	outputs, err := f.sortGraphOutputs()
	if err != nil {
		return err
	}
	r := &graphRun{name: f.graph.v, end: f.steps.or(lifeSteps), scale: int(f.look.scale.v), lifeOutputs: lifeOutputs{stills: outputs.Stills}}
	if r.rule, err = graph.ParseRule(append(args, life.Conway.String())[0]); err != nil {
		return err
	}
	start, err := f.readGraphStart(r, len(args) > 0)
	if err != nil {
		return err
	}
	if err := f.buildGraph(r); err != nil {
		return err
	}
	if r.palette, err = picture.NewPalette(f.palette, r.rule.States); err != nil {
		return err
	}
	if err := f.startGraph(r, start); err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	if f.watch || len(outputs.Films) > 0 || slices.ContainsFunc(r.stills, func(path string) bool { return safefile.Extension(path) != ".txt" }) {
		if r.graph.LayOut(ctx) != nil {
			return errInterrupted
		}
	}
	return f.conduct(ctx, r, &r.lifeOutputs, outputs)
}

func (r *graphRun) steps() int64 { return r.world.Steps() }

// buildGraph makes the graph, whose neighbourhood the rule picks.
func (f *lifeFlags) buildGraph(r *graphRun) (err error) {
	name := strings.ToLower(r.name)
	switch {
	case f.world.v == "plane":
		return errors.New("a graph has an end: use --world field or torus, or leave out --graph")
	case f.world.v == "torus" && !isTiling(name):
		return errors.New("a graph from a file has its own edges: leave out --world")
	case f.look.window != "" || f.memory.given:
		return errors.New("--window and --memory are for grids: leave them out, or leave out --graph")
	case r.rule.Neighbourhood == life.Hexagonal && slices.Contains([]string{"square", "triangle", "cube", "penrose"}, name):
		return fmt.Errorf("the H of %v means hexagons: leave it out, or use --graph hex", r.rule)
	case isTiling(name):
		side := cmp.Or(map[string]int{"square": 128, "cube": 24}[name], 64)
		t := graph.Tiling{Width: side, Height: side, Corners: r.rule.Neighbourhood != life.VonNeumann, Wrap: f.world.v == "torus"}
		if name == "cube" {
			t.Depth = side
		}
		if name == "voronoi" {
			t.Seed = f.graphSeed(r)
		}
		if r.tiling, err = sizeTiling(t, name, f.size.v); err != nil {
			return err
		}
	}
	if r.graph, err = openGraph(r.name, f.size.v, r.tiling); err != nil {
		return err
	}
	return r.rule.CheckOn(r.graph)
}

func (f *lifeFlags) graphSeed(r *graphRun) uint64 {
	if !f.seed.given && r.pickedSeed == 0 {
		r.pickedSeed = parse.PickSeed()
	}
	return f.seed.or(r.pickedSeed)
}

// play runs to the end. It goes on past an output that fails, unless all have.
func (r *graphRun) play(ctx context.Context, every int64) error {
	bar := newProgress("step", r.end)
	defer bar.close()
	every = cmp.Or(every, 1+(r.end-1)/r.film.budget)
	var frames graphPicture
	var err error
	if r.film.rolling() {
		if frames, err = r.picture(lifeFilmSide); err != nil {
			return err
		}
	}
	for {
		now, part := r.world.Steps(), 1+int64(1<<22/(r.graph.Len()+r.graph.EdgeCount()))
		if r.world.Period() > 0 {
			part = r.end
		}
		if r.film.rolling() {
			if part = min(part, every-now%every); now%every == 0 || now == r.end {
				r.shoot(frames)
			}
		}
		for _, t := range r.census {
			_, t.err = fmt.Fprintf(t.rows, "%d,%d\n", now, r.world.Population())
			part = 1
		}
		if now == r.end {
			return nil
		} else if len(r.stills) == 0 && len(r.film.reels)+len(r.census) > 0 && !r.film.rolling() && !r.census.rolling() {
			return errLifeOutputs
		} else if err := r.world.Run(ctx, min(part, r.end-now)); err != nil {
			r.shoot(frames)
			return err
		}
		bar.set(r.world.Steps())
	}
}

// shoot adds the present step to the films, unless they have it.
func (r *graphRun) shoot(frames graphPicture) {
	if !r.film.rolling() || r.film.drawn == r.world.Steps() {
		return
	}
	r.film.drawn = r.world.Steps()
	frame := frames.paint()
	for _, reel := range r.film.reels {
		reel.failed = reel.film.Add(frame) != nil
	}
}

type graphRunJSON struct {
	Steps      int64  `json:"steps"`
	Population int64  `json:"population"`
	Period     int64  `json:"period,omitzero"`
	Rule       string `json:"rule"`
	Graph      string `json:"graph"`
	Nodes      int    `json:"nodes"`
	Edges      int    `json:"edges"`
	Degrees    [2]int `json:"degrees"`
	Stop       string `json:"stop"`
	Limit      string `json:"limit,omitzero"`
	Seed       uint64 `json:"seed,omitzero"`
}

func (r *graphRun) report(stop lifeStop, written []record.Written, asJSON bool) error {
	least, most := r.graph.Degrees()
	doc := graphRunJSON{
		Steps: r.world.Steps(), Population: r.world.Population(), Period: r.world.Period(), Rule: r.rule.String(),
		Graph: cmp.Or(r.tiling.Name, r.name), Nodes: r.graph.Len(), Edges: r.graph.EdgeCount(), Degrees: [2]int{least, most},
		Stop: stop.name, Limit: stop.limit, Seed: r.pickedSeed,
	}
	degrees := words.Count(int64(most), "neighbour")
	if least < most {
		degrees = words.Number(int64(least)) + " to " + degrees
	}
	headline := fmt.Sprintf("%s on %s (%s, with %s): %s", doc.Rule, doc.Graph, words.Count(int64(doc.Nodes), "node"), degrees, words.Count(doc.Steps, "step"))
	state := words.Count(doc.Population, "live node")
	if r.rule.States > 2 {
		state = words.Count(doc.Population, "live or dying node")
	}
	switch {
	case doc.Population == 0:
		state = "No node is alive"
	case doc.Period == 1:
		state += ", standing still"
	case doc.Period > 1:
		state += ", repeating every " + words.Count(doc.Period, "step")
	}
	return lifeReport{doc, headline, state, stop, r.pickedSeed, written, r.printThumbnail}.print(asJSON)
}
