package ants

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// golly prepares a pattern of what is in the window. The rule that Golly needs is its companion.
func (s Still) golly(files *output.Plan) (writer, error) {
	w, err := s.antsInWindow()
	if err != nil {
		return nil, err
	}
	return func(file *output.File) error {
		if err := s.paintWindow(w); err != nil {
			return err
		}
		file.Note = s.describeGollyRule(files, s.gollyRulePath(file.Path))
		caveat, err := golly.Write(file, w)
		if caveat != "" {
			file.Note += "; " + caveat
		}
		return err
	}, golly.Check(w)
}

// antsInWindow returns the world itself if there is no window, and otherwise a blank one with only the ants in it.
func (s Still) antsInWindow() (*ant.World, error) {
	if s.Look.Window.Empty() {
		return s.World, nil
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
	return ant.New(setup)
}

// paintWindow copies the cells in the window, if there is one.
func (s Still) paintWindow(to *ant.World) (err error) {
	if s.Look.Window.Empty() {
		return nil
	}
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

func (s Still) writeGollyRule(file *output.File) error {
	return golly.WriteRule(file, s.World.Ant(0).Rule)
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
