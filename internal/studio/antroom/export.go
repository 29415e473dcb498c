package antroom

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/ant/view"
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
	offer := func(possible bool, label, stem, formats string) {
		if possible {
			all = append(all, stage.Offer(label, stem, formats)...)
		}
	}
	l := r.run.world.Lattice()
	offer(true, "Picture", "ants", "png svg ppm")
	offer(true, "Film", "ants", stage.Films)
	offer(true, "Snapshot", "ants", "formic")
	offer(true, "Cells", "ants", "txt pbm pgm")
	offer(l != grid.Cube, "Golly pattern", "ants", "rle")
	offer(l != grid.Hex, "Model", "ants", "obj vox")
	offer(true, "Trace", "ants", "csv")
	offer(r.proof.proved() && r.proof.result.Verdict != analysis.Apart, "Certificate", "certificate", "json")
	offer(r.proof.result.Verdict != "", "Growth chart", "growth", "png")
	offer(r.searcher.args() != nil, "Search results", "found", "jsonl csv")
	offer(r.searcher.args() != nil, "Search gallery", "found", "html")
	return all
}

// Command implements [stage.Room].
func (r *room) Command(file string) (c stage.Command, err error) {
	outputFlag := "-o"
	if file == certificateFile {
		outputFlag = "--certificate"
	}
	switch {
	case strings.HasPrefix(file, "found."):
		c.Args = r.searcher.args()
	case file == certificateFile || file == growthFile:
		c = r.startCommand("analyze", "world")
		err = r.addAnalysis(&c, file)
	default:
		c = r.startCommand("run")
		err = r.addRun(&c, filepath.Ext(file)[1:])
	}
	c.Add(outputFlag, file)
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
	if moved {
		s.AntCount = 0
	}
	rule := ruleArgument(run.recipe.rule)
	implied := anttool.Settings{Lattice: setting.Given(ants.ImpliedLattice(rule, nil))}
	implied.Collide = setting.Given(ant.Share)
	implied.Topology = setting.Given(ant.Plane)
	if s.Size != nil {
		implied.Topology.Value = ant.Field
	}
	c.Add(rule)
	c.AddChanged(s.Table().Without(lacks...), implied.Table())
	if moved {
		for _, a := range base.Ants() {
			c.Add("--ant", ant.Place(base.Lattice(), a.At)+","+a.Heading.Name(base.Lattice()))
		}
	}
	addCells(&c, edits, base)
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

// addCells gives each cell that the edits have painted, in the colour that they left it.
func addCells(c *stage.Command, edits []edit, w *ant.World) {
	added := map[grid.Point]bool{}
	for _, e := range edits {
		for _, p := range e.cells {
			if e.kind == paintCells && p.In(w.Cells().Shape().Extent()) {
				cell := fmt.Sprintf("%s,%d", ant.Place(w.Lattice(), p), w.Cells().At(p))
				c.AddIf(!added[p], "cell", strings.TrimSuffix(cell, ",1"))
				added[p] = true
			}
		}
	}
}

func (r *room) addGuides(c *stage.Command) {
	c.AddChanged(ants.Guides(&r.guides), ants.Guides(new(view.Guides)))
}

func (r *room) addAnalysis(c *stage.Command, file string) error {
	budget, usual := r.proof.budget, commandBudget/int64(r.run.start().AntCount())
	c.AddIf(budget > usual || budget < usual && !r.proof.proved(), "steps", count(budget))
	if file == growthFile {
		r.addGuides(c)
	}
	c.AddIf(file == growthFile && r.paletteInUse() != "", "palette", r.paletteInUse())
	if r.run.start().Cells().Population() > maxListed {
		return fmt.Errorf("the last edit left over %s, which is too many for this export", words.Count(maxListed, "cell"))
	}
	return nil
}

func (r *room) addRun(c *stage.Command, format string) error {
	w := r.run.world
	steps := w.Steps() - r.run.start().Steps()
	c.Add("--steps", count(abs(steps)))
	if steps < 0 {
		c.Add("--reverse")
	}
	is := func(formats string) bool { return slices.Contains(strings.Fields(formats), format) }
	film := is(stage.Films)
	coloured := film || is("png svg ppm obj vox") || is("pbm pgm") && w.Lattice() == grid.Cube
	c.AddIf(coloured && r.paletteInUse() != "", "palette", r.paletteInUse())
	if coloured || is("pgm") {
		c.AddChanged(setting.Table{ants.Colouring(&r.run.colouring)}, setting.Table{ants.Colouring(new(view.Colouring))})
	}
	if coloured && !is("obj vox") {
		r.addGuides(c)
	}
	window, cells := r.lens.window(w.Lattice())
	windowed := r.lens.Aim != steer.AtPattern && !is("formic csv rle")
	c.AddIf(windowed, "window", window)
	if !windowed && is("txt pbm pgm") {
		cells = w.Cells().Bounds().Union(w.Cells().Shape().Box).Volume()
	}
	switch {
	case (film || is("csv")) && steps == 0:
		return errors.New("a film or a trace runs from the start, or the last edit, to this step: take some steps first")
	case is("csv") && abs(steps) > maxTraceRows/int64(w.AntCount()):
		return fmt.Errorf("a trace has at most %s here: go to an earlier step", words.Count[int64](maxTraceRows, "row"))
	case is("txt pbm pgm") && cells > maxDenseCells:
		return fmt.Errorf("that would be over %s: zoom in on a part", words.Count(maxDenseCells, "cell"))
	case is("obj rle") && r.screen.population > maxListed && (!windowed || cells > maxListed):
		return fmt.Errorf("over %s are painted: go to an earlier step, or export a snapshot",
			words.Count(maxListed, "cell"))
	case is("rle"):
		return golly.Check(w)
	}
	return nil
}
