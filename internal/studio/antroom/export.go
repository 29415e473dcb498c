package antroom

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/tool/steer"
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

func (r *room) exports() (all []stage.Export) {
	offer := func(possible bool, label string, files ...string) {
		for _, file := range files {
			if possible {
				all = append(all, stage.Export{File: file, Label: label + " (" + formatName(file) + ")"})
			}
		}
	}
	l := r.run.world.Lattice()
	offer(true, "Picture", "ants.png", "ants.svg", "ants.ppm")
	all = append(all, stage.Films("ants", "Film")...)
	offer(true, "Snapshot", "ants.formic")
	offer(true, "Cells", "ants.txt", "ants.pbm", "ants.pgm")
	offer(l != grid.Cube, "Golly pattern", "ants.rle")
	offer(l != grid.Hex, "Model", "ants.obj", "ants.vox")
	offer(true, "Trace", "ants.csv")
	offer(r.proof.proved(), "Certificate", certificateFile)
	offer(r.proof.result.Verdict != "", "Growth chart", growthFile)
	offer(r.searcher.args != nil, "Search results", "found.jsonl", "found.csv")
	offer(r.searcher.args != nil, "Search gallery", "found.html")
	return all
}

func formatName(file string) string {
	extension := filepath.Ext(file)[1:]
	return cmp.Or(map[string]string{"formic": "formic", "txt": "text"}[extension], strings.ToUpper(extension))
}

// Command implements [stage.Room].
func (r *room) Command(file string) (c stage.Command, err error) {
	outputFlag := "-o"
	if file == certificateFile {
		outputFlag = "--certificate"
	}
	var flags stage.List
	switch {
	case strings.HasPrefix(file, "found."):
		c.Args = slices.Clone(r.searcher.args)
	case file == certificateFile || file == growthFile:
		c = r.startCommand("analyze", "world", "collide")
		flags, err = r.analysisFlags(file)
	default:
		c = r.startCommand("run")
		flags, err = r.runFlags(filepath.Ext(file))
	}
	c.AddFlags(flags)
	c.Args = append(c.Args, outputFlag, file)
	return c, err
}

// startCommand begins a command with what makes the run's base: flags if they can say it, or else a snapshot.
// The command lacks the flags that are named.
func (r *room) startCommand(verb string, lacks ...string) stage.Command {
	c := stage.Command{Args: []string{"ant", verb}}
	run, base := &r.run, r.run.start()
	edits := run.edits[:run.made]
	moved := slices.ContainsFunc(edits, func(e edit) bool { return e.kind == toggleAnt })
	tooMany := countEdited(edits) > maxFlags || moved && base.AntCount() > maxFlags
	if run.recipe.hasFile() || run.made > run.opening() || tooMany {
		c.AddInput("start", stage.Input{Name: startFile, Write: ant.Snapshot{Now: base}.Write})
		return c
	}
	s := run.recipe.inUse()
	var drawn stage.List
	if moved {
		s.AntCount = 0
		for _, a := range base.Ants() {
			drawn.Add("ant", ant.Place(base.Lattice(), a.At)+","+a.Heading.Name(base.Lattice()))
		}
	}
	rule := ruleArgument(run.recipe.rule)
	implied := anttool.Settings{Lattice: setting.Given(ants.ImpliedLattice(rule, nil))}
	implied.Collide = setting.Given(ant.Share)
	implied.Topology = setting.Given(ant.Plane)
	if s.Size != nil {
		implied.Topology.Value = ant.Field
	}
	c.Args = append(c.Args, rule)
	c.AddChanged(s.Table().Without(lacks...), implied.Table())
	c.AddFlags(append(drawn, cellFlags(edits, base)...))
	return c
}

// ruleArgument gives a rule by its name if that is shorter, or saves a --lattice.
func ruleArgument(rule *ant.Rule) string {
	name := exampleOf(rule).name
	if name != "" && (rule.Lattice() != grid.Square || len(name) < len(rule.String())) {
		return name
	}
	return rule.String()
}

// cellFlags gives each cell that the edits have painted, in the colour that they left it.
func cellFlags(edits []edit, w *ant.World) (flags stage.List) {
	for _, e := range edits {
		for _, p := range e.cells {
			cell := strings.TrimSuffix(fmt.Sprintf("%s,%d", ant.Place(w.Lattice(), p), w.Cells().At(p)), ",1")
			isNew := !slices.Contains(flags, stage.Setting{Name: "cell", Value: cell})
			flags.AddIf(e.kind == paintCells && p.In(w.Cells().Shape().Extent()) && isNew, "cell", cell)
		}
	}
	return flags
}

func (r *room) analysisFlags(file string) (flags stage.List, err error) {
	budget := r.proof.budget
	flags.AddIf(budget > commandBudget || budget < commandBudget && !r.proof.proved(), "steps", count(budget))
	flags.AddIf(file == growthFile && r.paletteInUse() != "", "palette", r.paletteInUse())
	if r.run.start().Cells().Population() > maxListed {
		err = fmt.Errorf("the last edit left over %s, which is too many for this export", words.Count(maxListed, "cell"))
	}
	return flags, err
}

func (r *room) runFlags(extension string) (flags stage.List, err error) {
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
	windowed := r.lens.Aim != steer.AtPattern && !is(".formic .csv .rle")
	flags.AddIf(windowed, "window", window)
	if !windowed && is(".txt .pbm .pgm") {
		cells = w.Cells().Bounds().Union(w.Cells().Shape().Box).Volume()
	}
	switch {
	case (film || is(".csv")) && steps == 0:
		return nil, errors.New(
			"a film or a trace runs from the start, or the last edit, to this step: take some steps first")
	case is(".csv") && abs(steps) > maxTraceRows/int64(w.AntCount()):
		return nil, fmt.Errorf("a trace has at most %s here: go to an earlier step",
			words.Count[int64](maxTraceRows, "row"))
	case is(".txt .pbm .pgm") && cells > maxDenseCells:
		return nil, fmt.Errorf("that would be over %s: zoom in on a part", words.Count(maxDenseCells, "cell"))
	case is(".obj .rle") && r.screen.population > maxListed && (!windowed || cells > maxListed):
		return nil, fmt.Errorf("over %s are painted: go to an earlier step, or export a snapshot",
			words.Count(maxListed, "cell"))
	case is(".rle"):
		return flags, golly.Check(w)
	}
	return flags, nil
}
