package colonyroom

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
)

const (
	worldFile    = "handed.world"
	compiledFile = "compiled.ant"
	dumpFile     = "match.dump.gz"
	// maxDumped bounds a dump's lines: it is 1,000 rounds of a contest world.
	maxDumped = 10_000_000
)

var exports = slices.Concat(
	stage.Offer("This round", "round", "png svg"), stage.Offer("Film to here", "so-far", "gif"),
	stage.Offer("Whole match", "match", stage.Films),
	stage.Offer("Food chart", "food.chart", "png svg"), stage.Offer("Food table", "food", "csv"),
	stage.Offer("Dump to here", "match.dump", "gz"), stage.Offer("Compiled brain", "compiled", "ant"),
)

// offers returns the exports, which say so if they are not of the texts as they stand.
func (r *room) offers() []stage.Export {
	offers := slices.Clone(exports)
	for i, e := range offers {
		if e.File != compiledFile && (r.mine.behind() || r.rival.behind()) {
			offers[i].Label = "Older brain: " + e.Label
		}
	}
	return offers
}

// Command implements [stage.Room]. It uses the brains that play, never a text with a fault.
func (r *room) Command(file string) (c stage.Command, err error) {
	if r.match == nil || !r.mine.settled() || !r.rival.settled() {
		return c, errors.New("the brains are being compiled")
	}
	if file == compiledFile {
		if r.mine.behind() {
			return c, errors.New("the brain has a fault, so it cannot be compiled: mend it, or undo")
		}
		c.Args = []string{"colony", "build", r.mine.brain.file, "-o", file}
		c.Inputs = inputs(r.mine.brain)
		return c, nil
	}
	red, black := r.sides()[colony.Red].brain, r.sides()[colony.Black].brain
	c.Inputs = inputs(red, black)
	if r.world != nil {
		c.Inputs = append(c.Inputs, stage.Bytes(worldFile, []byte(r.world.text)))
	}
	settings, defaults := r.settings, colonytool.Defaults()
	settings.Seed = fmt.Sprint(settings.GameSeed())
	flag := "-o"
	switch file {
	case "round.png", "round.svg", "so-far.gif":
		settings.Rounds = r.round
	case "food.chart.png", "food.chart.svg", "food.csv":
		settings.Markers = defaults.Markers
	case dumpFile:
		if most := min(maxDumped/len(r.match.Game.Cells), colony.Rounds/10); r.round > most {
			return stage.Command{}, fmt.Errorf("a dump lists every cell in every round: "+
				"go back to round %s or earlier, or use the command line", words.Number(most))
		}
		settings.Rounds = r.round
		settings.Markers = defaults.Markers
		flag = "--dump"
	}
	c.Args = []string{"colony", "match", red.file, black.file}
	c.AddChanged(settings.Table(), defaults.Table())
	c.Add(flag, file)
	return c, nil
}

// inputs returns the files that some brains were made from.
func inputs(of ...*brain) (files []stage.Input) {
	texts := map[string]string{}
	for _, b := range of {
		for name, text := range b.texts {
			if !brains.Has(name) {
				texts[name] = text
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, stage.Bytes(name, []byte(texts[name])))
	}
	return files
}
