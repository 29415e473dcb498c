package antroom

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

// The most that an export holds.
const (
	maxTraceRows  = 1e6
	maxDenseCells = 1 << 24
	maxListed     = 1 << 20 // painted cells of a mesh, a Golly pattern or a certificate's start
	// maxFlags is the most drawn cells and ants that are flags, and not a file.
	maxFlags = 16
)

const (
	startFile       = "start.formic"
	certificateFile = "certificate.json"
	growthFile      = "growth.png"
)

func (r *room) exports() []stage.Export {
	all := slices.Concat([]stage.Export{
		{File: "ants.png", Label: "Picture (PNG)"}, {File: "ants.svg", Label: "Picture (SVG)"}, {File: "ants.ppm", Label: "Picture (PPM)"},
	}, stage.Films("ants", "Film"), []stage.Export{
		{File: "ants.formic", Label: "Snapshot (formic)"},
		{File: "ants.txt", Label: "Cells (text)"}, {File: "ants.pbm", Label: "Cells (PBM)"}, {File: "ants.pgm", Label: "Cells (PGM)"},
	})
	l := r.run.world.Lattice()
	if l != grid.Cube {
		all = append(all, stage.Export{File: "ants.rle", Label: "Golly pattern (RLE)"})
	}
	if l != grid.Hex {
		all = append(all, stage.Export{File: "ants.obj", Label: "Model (OBJ)"}, stage.Export{File: "ants.vox", Label: "Model (VOX)"})
	}
	all = append(all, stage.Export{File: "ants.csv", Label: "Trace (CSV)"})
	if r.proof.proved() {
		all = append(all, stage.Export{File: certificateFile, Label: "Certificate (JSON)"})
	}
	if r.proof.result.Verdict != "" {
		all = append(all, stage.Export{File: growthFile, Label: "Growth chart (PNG)"})
	}
	return append(all, r.finder.exports()...)
}

// Command implements [stage.Room].
func (r *room) Command(file string) (stage.Command, error) {
	if strings.HasPrefix(file, "found.") {
		return command([]string{"ant", "search"}, r.finder.flags, "-o", file), nil
	}
	rule, flags, inputs := r.startFlags()
	verb, output, err := "run", "-o", error(nil)
	if file == certificateFile || file == growthFile {
		verb, flags, err = "analyze", r.analysisFlags(flags, file), r.checkProvable()
	} else {
		flags, err = r.runFlags(flags, filepath.Ext(file))
	}
	if file == certificateFile {
		output = "--certificate"
	}
	c := command(append([]string{"ant", verb}, rule...), flags, output, file)
	c.Inputs = inputs
	return c, err
}

// command joins words, flags and an output.
func command(args []string, flags stage.List, output ...string) stage.Command {
	c := stage.Command{Args: args}
	c.AddFlags(flags)
	c.Args = append(c.Args, output...)
	return c
}

// startFlags returns what makes the run's base: flags if they can say it, or else a snapshot.
func (r *room) startFlags() (rule []string, flags stage.List, inputs []stage.Input) {
	run, base := &r.run, r.run.start()
	edits := run.edits[:run.made]
	moved := slices.ContainsFunc(edits, func(e edit) bool { return e.kind == toggleAnt })
	if run.recipe.hasFile() || run.made > run.opening() || countEdited(edits) > maxFlags || moved && base.AntCount() > maxFlags {
		flags.Add("start", startFile)
		return nil, flags, []stage.Input{{Name: startFile, Write: ant.Snapshot{Now: base}.Write}}
	}
	c, l := run.recipe, base.Lattice()
	if moved {
		c.ants = 1
	}
	name, flags := c.flags()
	if moved {
		for _, a := range base.Ants() {
			flags.Add("ant", ant.Place(l, a.At)+","+a.Heading.Name(l))
		}
	}
	for _, e := range edits {
		for _, p := range e.cells {
			colour := base.Cells().At(p)
			cell := stage.Setting{Name: "cell", Value: strings.TrimSuffix(fmt.Sprintf("%s,%d", ant.Place(l, p), colour), ",1")}
			flags.AddIf(e.kind == paintCells && p.In(base.Cells().Shape().Extent()) && !slices.Contains(flags, cell), cell.Name, cell.Value)
		}
	}
	return []string{name}, flags, nil
}

func (r *room) analysisFlags(flags stage.List, file string) stage.List {
	flags = slices.DeleteFunc(flags, func(f stage.Setting) bool { return f.Name == "world" || f.Name == "collide" })
	flags.AddIf(r.proof.budget > commandBudget || r.proof.budget < commandBudget && !r.proof.proved(), "steps", count(r.proof.budget))
	flags.AddIf(file == growthFile && r.paletteInUse() != "", "palette", r.paletteInUse())
	return flags
}

func (r *room) checkProvable() error {
	if r.run.start().Cells().Population() > maxListed {
		return fmt.Errorf("the last edit left over %s, which is too many for this export", words.Count(maxListed, "cell"))
	}
	return nil
}

func (r *room) runFlags(flags stage.List, extension string) (stage.List, error) {
	w := r.run.world
	steps := w.Steps() - r.run.start().Steps()
	flags.Add("steps", count(abs(steps)))
	flags.AddIf(steps < 0, "reverse", "")
	is := func(extensions string) bool { return slices.Contains(strings.Fields(extensions), extension) }
	film := is(".gif .mp4 .webm .mov .mpg")
	coloured := film || is(".png .svg .ppm .obj .vox") || is(".pbm .pgm") && w.Lattice() == grid.Cube
	flags.AddIf(coloured && r.paletteInUse() != "", "palette", r.paletteInUse())
	flags.AddIf((coloured || is(".pgm")) && r.run.aged, "colour", "age")
	window, cells := r.lens.window(w.Lattice())
	windowed := r.lens.follow != followPattern && !is(".formic .csv .rle")
	flags.AddIf(windowed, "window", window)
	if !windowed && is(".txt .pbm .pgm") {
		cells = w.Cells().Bounds().Union(w.Cells().Shape().Box).Volume()
	}
	switch {
	case (film || is(".csv")) && steps == 0:
		return nil, errors.New("a film or a trace runs from the start, or the last edit, to this step: take some steps first")
	case is(".csv") && abs(steps) > maxTraceRows/int64(w.AntCount()):
		return nil, fmt.Errorf("a trace has at most %s here: go to an earlier step", words.Count[int64](maxTraceRows, "row"))
	case is(".txt .pbm .pgm") && cells > maxDenseCells:
		return nil, fmt.Errorf("that would be over %s: zoom in on a part", words.Count(maxDenseCells, "cell"))
	case is(".obj .rle") && r.screen.population > maxListed && (!windowed || cells > maxListed):
		return nil, fmt.Errorf("over %s are painted: go to an earlier step, or export a snapshot", words.Count(maxListed, "cell"))
	case is(".rle"):
		return flags, golly.Check(w)
	}
	return flags, nil
}
