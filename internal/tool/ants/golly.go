package ants

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// gollyFormat is a pattern of what is in the window. The rule that Golly needs is its companion.
func (s *Still) gollyFormat(files *output.Plan) output.Format[Still] {
	check := func(string) error {
		_, err := s.antsInWindow()
		return tool.Failed(err)
	}
	write := func(end Still, file *output.File) error { return end.writeGolly(files, file) }
	writeRule := func(end Still, file *output.File) error { return golly.WriteRule(file, end.World.Ant(0).Rule) }
	rule := &output.Companion[Still]{Name: s.gollyRulePath, Write: writeRule}
	return output.Format[Still]{Ext: ".rle", Check: check, Write: naming(write), Beside: rule}
}

func (s Still) writeGolly(files *output.Plan, file *output.File) error {
	w, err := s.antsInWindow()
	if err == nil && w != s.World {
		err = s.paintWindow(w)
	}
	if err != nil {
		return err
	}
	file.Note = s.describeGollyRule(files, s.gollyRulePath(file.Path))
	caveat, err := golly.Write(file, w)
	if caveat != "" {
		file.Note += "; " + caveat
	}
	return err
}

// antsInWindow returns the world itself if there is no window, and otherwise a blank one with only the ants in it.
// It refuses one that Golly cannot run.
func (s Still) antsInWindow() (*ant.World, error) {
	if s.Look.Window.Empty() {
		return s.World, golly.Check(s.World)
	}
	window := s.Look.Box(s.World)
	if s.World.Cells().Exceeds(window, golly.MaxCells) {
		return nil, fmt.Errorf("the window holds more than %s: use a smaller one", words.Count(golly.MaxCells, "cell"))
	}
	setup := s.World.Setup()
	for i, a := range setup.Ants {
		if a.Away == ant.Present && !a.At.In(window) {
			setup.Ants[i].Away = ant.Dead
		}
	}
	w, err := ant.New(setup)
	if err != nil {
		return nil, err
	}
	return w, golly.Check(w)
}

// paintWindow copies the cells in the window.
func (s Still) paintWindow(to *ant.World) (err error) {
	window := s.Look.Box(s.World)
	meets := func(box grid.Box) bool { return err == nil && !box.Intersect(window).Empty() }
	s.World.Cells().Search(grid.Point{}, meets, func(p grid.Point, colour uint8) {
		if err == nil && p.In(window) {
			err = to.Paint(p, colour)
		}
	})
	return err
}

func (s *Still) gollyRulePath(patternPath string) string {
	name, _ := golly.RuleName(s.World.Ant(0).Rule) // golly.Check has passed
	return filepath.Join(filepath.Dir(patternPath), name+".rule")
}

// describeGollyRule says whether Golly will find our rule, or another of its name that was there before.
func (s Still) describeGollyRule(files *output.Plan, path string) string {
	var ours bytes.Buffer
	_ = golly.WriteRule(&ours, s.World.Ant(0).Rule) // golly.Check has passed
	theirs, err := output.Read(files, path, io.ReadAll)
	if err == nil && !bytes.Equal(theirs, ours.Bytes()) {
		return "your own " + filepath.Base(path) + " was kept"
	}
	return "with " + filepath.Base(path)
}
