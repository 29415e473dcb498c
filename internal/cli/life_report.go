package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
)

var errLifeOutputs = errors.New("no output can be written")

// A lifeStop is why a run ended: its names in JSON, and its phrase if it was early.
type lifeStop struct{ name, limit, phrase string }

// lifeStopFor reports false for an error that leaves no result.
func lifeStopFor(err error) (lifeStop, bool) {
	switch {
	case errors.Is(err, context.Canceled):
		return lifeStop{"interrupted", "", "interrupted"}, true
	case errors.Is(err, grid.ErrTooLarge):
		return lifeStop{"cap", "memory", "the cells have filled their memory (raise --memory to go on)"}, true
	case errors.Is(err, errLifeOutputs):
		return lifeStop{"cap", "output", err.Error()}, true
	}
	return lifeStop{name: "steps"}, err == nil
}

type lifeJSON struct {
	Steps      int64   `json:"steps"`
	Population int64   `json:"population"`
	Bounds     []int64 `json:"bounds"`
	Rule       string  `json:"rule"`
	World      string  `json:"world"`
	Size       []int64 `json:"size,omitzero"`
	Stop       string  `json:"stop"`
	Limit      string  `json:"limit,omitzero"`
	Seed       uint64  `json:"seed,omitzero"`
}

func (r *lifeRun) report(stop lifeStop, written []record.Written, asJSON bool) error {
	w, s, box := r.world, r.world.Setup(), r.world.Bounds()
	doc := lifeJSON{
		Steps: w.Steps(), Population: w.Population(), Rule: s.Rule.String(), World: s.Topology.String(),
		Stop: stop.name, Limit: stop.limit, Seed: r.pickedSeed,
	}
	where, state := "the plane", "No cell is left"
	if s.Topology != life.Plane {
		doc.Size, where = ants.Coordinates(grid.Square, s.Size), fmt.Sprintf("a %d×%d %v", s.Size.X, s.Size.Y, s.Topology)
	}
	if !box.Empty() {
		doc.Bounds = ants.Corners(grid.Square, box)
		kind := "live cell"
		if s.Rule.States > 2 {
			kind = "live or dying cell"
		}
		state = fmt.Sprintf("%s, within %d×%d", words.Count(doc.Population, kind), box.Size().X, box.Size().Y)
	}
	headline := fmt.Sprintf("%v on %s: %s", s.Rule, where, words.Count(w.Steps(), "step"))
	thumbnail := func() { printThumbnail(r.look.scene(w)) }
	return lifeReport{doc, headline, state, stop, r.pickedSeed, written, thumbnail}.print(asJSON)
}

// A lifeReport is the end of a run, on a grid or on a graph.
type lifeReport struct {
	json            any
	headline, state string // without their full stops
	stop            lifeStop
	pickedSeed      uint64
	written         []record.Written
	printThumbnail  func()
}

func (r lifeReport) print(asJSON bool) error {
	notes := describeWritten(r.written)
	if r.stop.phrase != "" {
		r.headline += ", and then " + r.stop.phrase
	}
	if r.pickedSeed != 0 {
		notes = describeSeed(r.pickedSeed) + notes
	}
	if asJSON {
		if r.stop.phrase != "" {
			fmt.Fprint(stderr, r.headline, ".\n", notes)
		}
		return printJSON(r.json)
	}
	r.printThumbnail()
	_, err := fmt.Fprint(stdout, r.headline, ".\n", r.state, ".\n", notes)
	return failed(err)
}
