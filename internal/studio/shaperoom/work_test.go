package shaperoom

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/export"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

// commanded grows what the shown command describes, from its arguments and inputs alone.
func commanded(t *testing.T, v *roomtest.Visit) (p shapetool.Problem, s shapetool.Settings, design *shape.Result) {
	t.Helper()
	c, err := v.Command("shape.png")
	if err != nil {
		return p, s, nil
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", c, err)
		}
	}
	s = shapetool.Defaults()
	name, flags := "mbb", c.Args[1:len(c.Args)-2]
	if len(flags)%2 == 1 {
		name, flags = flags[0], flags[1:]
	}
	for flag := range slices.Chunk(flags, 2) {
		check(s.Table().Set(flag[0][2:], flag[1]))
	}
	for _, in := range c.Inputs {
		var file bytes.Buffer
		check(in.Write(&file))
		if in.Name == problemFile {
			p.Plan = *read(t, &file)
		} else {
			p.Painting, err = plan.ReadPainting(&file)
			check(err)
		}
	}
	if c.Inputs == nil {
		p, err = shapetool.Builtin(name, s.Size)
	} else {
		p.Mesh, err = p.Plan.Problem(p.Painting, s.Size.Width)
	}
	check(err)
	design, err = shape.Optimise(t.Context(), p.Mesh, s.Options(p))
	check(err)
	return p, s, design
}

func commandAgrees(t *testing.T, v *roomtest.Visit) {
	t.Helper()
	_, _, design := commanded(t, v)
	want := "–"
	if design != nil {
		want = words.Figure(design.Compliance, 5)
	}
	if got := strings.Fields(v.Fact("Densities' compliance"))[0]; got != want {
		t.Errorf("the compliance is %s, but %s by the command, for %v", got, want, v.Link())
	}
}

// painting returns a small cantilever, in a file of at least so many bytes.
func painting(t *testing.T, size int) stage.Action {
	img := image.NewRGBA(image.Rect(0, 0, 12, 6))
	for i := range img.Pix {
		img.Pix[i] = 255
	}
	for y := range 6 {
		img.Set(0, y, color.RGBA{0, 0, 255, 255})
	}
	img.Set(11, 3, color.RGBA{255, 0, 0, 255})
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	file.Write(make([]byte, size))
	return stage.Action{Kind: stage.Open, Name: "file", Value: "arm.png", Data: file.Bytes()}
}

func TestUndoing(t *testing.T) {
	arm := "width = 90\nheight = 40\ncell = 5\nempty = [{at = [10, 20], radius = 5}]\n" +
		"support = [{at = [10, 20]}]\nload = [{edge = 'right', force = [0, 9]}]"
	for seed := range needs.Cases[uint64](2, 30) {
		roomtest.Undoing(t, seed, roomtest.Play{
			Open: quick, Settings: []string{"problem", "shelf", "size", "18", "iterations", "3", "pick", "load-2"}, Moves: 25,
			Values: map[string][]string{
				"problem": needs.Cases([]string{"blank"}, []string{"blank", "shelf", "mbb"}), "size": {"12", "20"},
				"iterations": {"2", "4"}, "radius": {"1", "2"}, "min-member": {"", "2", "8mm"},
				"width": {"80", "15 cm"}, "height": {"47", "90"}, "thickness": {"3"}, "force": {"2 kN"},
				"pick-x": {"0", "20"}, "pick-y": {"12.5", "30"}, "pick-width": {"0", "10"}, "pick-height": {"0", "7"},
				"pick-diameter": {"5", "9"}, "pick-force": {"50 kgf"}, "pick-angle": {"30", "180"},
			},
			Files: []stage.Action{
				painting(t, 0), painting(t, maxLinked), {Kind: stage.Open, Name: "file", Value: "arm.toml", Data: []byte(arm)},
			},
			Agrees: func(v *roomtest.Visit) { commandAgrees(t, v) },
		})
	}
}

// shows holds fields to values, given in turn.
func shows(t *testing.T, v *roomtest.Visit, fields ...string) {
	t.Helper()
	for pair := range slices.Chunk(fields, 2) {
		if got := v.Control(pair[0]).Value; got != pair[1] {
			t.Errorf("%s is %q, want %q", pair[0], got, pair[1])
		}
	}
}

// bracket has a bolt tapped into each left corner, and a load at the right.
func bracket(t *testing.T) *roomtest.Visit {
	v := small(t)
	for _, y := range []float64{1, 59} {
		draw(v, "empty", 1, y)
		draw(v, "fixed", 15, min(max(y, 15), 45))
	}
	draw(v, "load", 120, 30)
	return v
}

// exported reads back the loops of the command's SVG, and the size of its STL.
func exported(t *testing.T, v *roomtest.Visit) (loops [][]vec, size [3]float32) {
	t.Helper()
	p, s, design := commanded(t, v)
	if design == nil {
		t.Fatal(v.Panel().Caption)
	}
	spec, _ := p.Plan.Spec(nil, p.Mesh)
	made, err := s.MakePart(t.Context(), p, spec, design)
	if err != nil {
		t.Fatal(err)
	}
	var svg, stl bytes.Buffer
	cut := export.Part{Loops: made.Loops, Thickness: made.Thickness, Size: part.Point{X: spec.Width, Y: spec.Height}}
	if err := errors.Join(export.WriteSVG(&svg, cut), export.WriteSTL(&stl, cut)); err != nil {
		t.Fatal(err)
	}
	for _, path := range regexp.MustCompile(`M([^Z]*)Z`).FindAllStringSubmatch(svg.String(), -1) {
		var loop []vec
		for text := range strings.SplitSeq(path[1], "L") {
			var at vec
			if _, err := fmt.Sscan(text, &at.x, &at.y); err != nil {
				t.Fatal(err)
			}
			loop = append(loop, at)
		}
		loops = append(loops, loop)
	}
	var axes [3][]float32
	for facet := range slices.Chunk(stl.Bytes()[84:], 50) {
		for i := range 9 {
			axes[i%3] = append(axes[i%3], math.Float32frombits(binary.LittleEndian.Uint32(facet[12+4*i:])))
		}
	}
	for i, axis := range axes {
		size[i] = slices.Max(axis) - slices.Min(axis)
	}
	return loops, size
}

// hasBoltHole holds that one loop is that circle, and that the others leave it a rim.
func hasBoltHole(t *testing.T, loops [][]vec, centre vec, radius float64) {
	t.Helper()
	circles, rim := 0, math.Inf(1)
	for _, loop := range loops {
		if !slices.ContainsFunc(loop, func(at vec) bool { return math.Abs(at.minus(centre).length()/radius-1) > 0.01 }) {
			circles++
			continue
		}
		for i, at := range loop {
			rim = min(rim, centre.fromLine(at, loop[(i+1)%len(loop)])-radius)
		}
	}
	if circles != 1 || rim < 0.9*leastRim*radius {
		t.Errorf("at %v there are %d circles of radius %g, with a rim of %g", centre, circles, radius, rim)
	}
}

func TestBoltsAtAnEdgeAreClosedHoles(t *testing.T) {
	needs.Slow(t)
	v := bracket(t)
	v.Change("size", "60", "iterations", "60", "volume", "0.45")
	loops, _ := exported(t, v)
	hasBoltHole(t, loops, vec{15, 15}, 10)
	hasBoltHole(t, loops, vec{15, 45}, 10)

	v.Change("pick", "support-1", "pick-diameter", "4", "pick-x", "3", "pick-y", "3")
	v.Change("pick", "empty-2", "pick-diameter", "0.25in", "pick-x", "5", "pick-y", "55")
	v.Change("width", "70", "height", "33.3", "thickness", "4")
	loops, size := exported(t, v)
	hasBoltHole(t, loops, vec{3, 3}, 2)
	hasBoltHole(t, loops, vec{4.7625, 33.3 - 4.7625}, 3.175)
	if size != [3]float32{70, 33.3, 4} {
		t.Errorf("the solid is %v", size)
	}
}

func TestATypedHeightIsTheSolids(t *testing.T) {
	needs.Slow(t)
	for _, height := range []float32{25.4, 47, 83.7} {
		v := roomtest.Open(t, quick, "problem", "cantilever", "size", "40", "width", "100", "height", fmt.Sprint(height))
		if _, size := exported(t, v); size != [3]float32{100, height, 1} {
			t.Errorf("at a height of %g the solid is %v", height, size)
		}
	}
}

func TestAPartThatIsLowerThanItsPlateSaysHowToReachIt(t *testing.T) {
	needs.Slow(t)
	v := roomtest.Open(t, quick, "size", "60", "width", "140", "height", "93.3")
	withPart(v, func() {
		if got := v.Control("shortfall").Value; !strings.Contains(got, "only 140 by") {
			t.Errorf("the note is %q", got)
		}
	})
	draw(v, "solid", 60, 0, 80, 10)
	withPart(v, func() { shows(t, v, "shortfall", "") })
	if _, size := exported(t, v); size != [3]float32{140, 93.3, 1} {
		t.Errorf("the solid is %v", size)
	}
}

func TestResizingChoosesCellsThatFit(t *testing.T) {
	v := roomtest.Open(t, quick, "problem", "blank", "size", "60", "width", "90")
	if got := v.Control("size").Shown; got != "51 × 34" {
		t.Errorf("90 by 60 mm is %s cells", got)
	}
	draw(v, "empty", 45, 30)
	shows(t, v, "pick-diameter", "11")
}

func TestBoltsKeepTheirSizesAndRims(t *testing.T) {
	v := bracket(t)
	v.Change("pick", "empty-1")
	shows(t, v, "pick-x", "15", "pick-y", "15", "pick-diameter", "20")
	v.Change("pick-diameter", "8", "pick-x", "1 cm", "pick", "support-1")
	shows(t, v, "pick-x", "10", "pick-diameter", "8")
	draw(v, "empty", 50, 20, 70, 30)
	v.Change("width", "60", "height", "120")
	shows(t, v, "pick-x", "20", "pick-y", "45", "pick-width", "20", "pick-height", "10")
	v.Change("pick", "support-1")
	shows(t, v, "pick-x", "6", "pick-y", "30", "pick-diameter", "8")
	for _, bad := range [][2]string{
		{"pick-x", "4"}, {"pick-y", "121"}, {"pick-diameter", "10"}, {"pick-diameter", "0"}, {"pick-x", "-1"},
		{"height", "20"}, {"pick", "load-2"}, {"pick-force", "5"}, {"pick-hold", "z"},
	} {
		if before := v.Settings(); v.Set(bad[0], bad[1]) == nil || !slices.Equal(before, v.Settings()) {
			t.Errorf("%v was taken", bad)
		}
	}
	v.Change("pick-x", "18", "pick-y", "50")
	advises(t, v, "no rim")
}

func TestABoltDrawsItsHoleInFromTheEdge(t *testing.T) {
	v := small(t)
	v.Change("area", "disc")
	draw(v, "empty", 0, 30, 10, 30)
	shows(t, v, "pick-x", "0", "pick-diameter", "20")
	draw(v, "fixed", 3, 30)
	v.Change("pick", "empty-1")
	shows(t, v, "pick-x", "15", "pick-y", "30", "pick-diameter", "20")
	draw(v, "pick", 15, 30, 120, 60)
	shows(t, v, "pick", "support-1", "pick-x", "105", "pick-y", "45")
	v.Change("pick", "empty-1")
	shows(t, v, "pick-x", "105", "pick-y", "45")
}

func TestALoadKeepsItsForce(t *testing.T) {
	v := bracket(t)
	v.Change("pick-force", "0.35 kN", "pick-angle", "90")
	draw(v, "pick", 120, 30, 80.5, 60)
	shows(t, v, "pick-x", "80", "pick-y", "60", "pick-force", "350", "pick-angle", "90")
	v.Change("pick-x", "77.5", "pick-width", "12")
	p, _, _ := commanded(t, v)
	want := plan.Load{Place: box(77.5, 60, 89.5, 60), Force: []plan.Force{350, 0}}
	if !reflect.DeepEqual(p.Plan.Load, []plan.Load{want}) {
		t.Errorf("the command's loads are %v", p.Plan.Load)
	}
	v.Check()
	v.Press("remove")
	draw(v, "load", 120, 0)
	shows(t, v, "pick-y", "0", "pick-force", "350")
}

func TestAMemberMayBeALength(t *testing.T) {
	v := bracket(t)
	v.Change("min-member", "1.2 cm")
	command(t, v, "x.png", "formic shape problem.toml --size 24 --volume 0.3 --min-member 12mm --iterations 8 -o x.png")
	commandAgrees(t, v)
	v.Change("min-member", "1mm") // less than a cell
	commandAgrees(t, v)
	v.Change("min-member", "80mm")
	advises(t, v, "75 mm")
}

func TestFilesOutlastThePageAndLossesAreNamed(t *testing.T) {
	v := bracket(t)
	v.Do(painting(t, maxLinked))
	if !slices.Equal(v.Notices, []string{"That removed the drawing."}) {
		t.Errorf("the notices are %q", v.Notices)
	}
	v.Change("problem", "blank")
	v = v.Reload()
	undo(t, v)
	shows(t, v, "file", "arm.png")
	command(t, v, "x.png", "formic shape painting.png --iterations 8 -o x.png")
}

func TestUndoIsImmediate(t *testing.T) {
	v := roomtest.Open(t, quick, "size", "20", "iterations", "9")
	v.Looks.Calm = false
	want := v.Fact("Densities' compliance")
	v.Change("volume", "0.4")
	if err := v.Undo(); err != nil {
		t.Fatal(err)
	}
	pace, _ := v.Advance(t.Context(), 0)
	if got := v.Fact("Densities' compliance"); got != want || pace != stage.Idle {
		t.Errorf("the compliance is %s, not %s, at pace %d", got, want, pace)
	}
}

func TestTheLinkAndTheCommandFollowThePlay(t *testing.T) {
	v := roomtest.Open(t, quick, "size", "20", "iterations", "9")
	v.Press("restart")
	if err := v.Frames(20); err != nil {
		t.Fatal(err)
	}
	command(t, v, "x.png", "formic shape bridge --size 20 --volume 0.3 --iterations 3 -o x.png")
	shows(t, roomtest.Follow(t, quick, v.Link()), "iteration", "3")
	v.Change("volume", "0.4")
	undo(t, v)
	if shows(t, v, "iteration", "3"); v.Control("play").Icon != "pause" {
		t.Error("undoing has paused it")
	}
}

func TestResizingSaysThatHolesMoved(t *testing.T) {
	v := bracket(t)
	v.Notices = nil
	if v.Change("thickness", "8"); v.Notices != nil {
		t.Errorf("a thickness gives %q", v.Notices)
	}
	if v.Change("height", "120"); len(v.Notices) != 1 || !strings.HasPrefix(v.Notices[0], "That moved the holes") {
		t.Errorf("a height gives %q", v.Notices)
	}
}
