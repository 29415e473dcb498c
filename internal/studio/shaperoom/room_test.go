package shaperoom

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

// A partless host never makes a part, which takes far longer than a small design.
type partless struct{ stage.Host }

func (h partless) Go(name string, work func(context.Context) func() error) {
	if name != partJob {
		h.Host.Go(name, work)
	}
}

// quick opens a room that grows no designs for its cards, and makes no part until [withPart].
func quick(host stage.Host) stage.Room {
	r := New(partless{host}).(*room)
	r.gallery.busy = true
	return r
}

// thorough is quick, but among the slow tests it makes every part.
func thorough(host stage.Host) stage.Room {
	r := quick(host).(*room)
	if needs.All() {
		r.host = host
	}
	return r
}

// withPart lets a quick room make the part of what it shows, and keep it while check runs.
func withPart(v *roomtest.Visit, check func()) {
	r := v.Room.(*room)
	r.host = v
	r.dropPart()
	v.Rest()
	check()
	r.host = partless{v}
	r.dropPart()
}

// small opens a blank domain of 120 by 60 mm, in cells of 5 mm.
func small(t *testing.T) *roomtest.Visit {
	return roomtest.Open(t, quick, "problem", "blank", "size", "24", "iterations", "8")
}

// draw drags a tool through places in mm, each x then y.
func draw(v *roomtest.Visit, tool string, places ...float64) {
	v.Change("tool", tool)
	r := v.Room.(*room)
	var actions []stage.Action
	for at := range slices.Chunk(places, 2) {
		pixel := r.sheet.pixel(vec{at[0], at[1]}.times(1 / r.problem.Mesh.CellSize))
		actions = append(actions, stage.Action{Kind: stage.Drag, X: int(pixel.x), Y: int(pixel.y)})
	}
	actions = append(actions, actions[len(actions)-1])
	actions[0].Kind, actions[len(actions)-1].Kind = stage.Down, stage.Up
	v.Do(actions...)
}

func undo(t *testing.T, v *roomtest.Visit) {
	t.Helper()
	if err := v.Undo(); err != nil {
		t.Fatal(err)
	}
	v.Rest()
}

func command(t *testing.T, v *roomtest.Visit, file, want string) stage.Command {
	t.Helper()
	c, err := v.Command(file)
	if err != nil || c.String() != want {
		t.Fatalf("the command is %s (%v), want %s", c, err, want)
	}
	return c
}

func input(t *testing.T, c stage.Command) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := c.Inputs[0].Write(&file); err != nil {
		t.Fatal(err)
	}
	return &file
}

// agrees holds the room's figures to the engine's.
func agrees(t *testing.T, v *roomtest.Visit, drawing *plan.Plan, across int, o shape.Options) {
	t.Helper()
	p, err := drawing.Problem(nil, across)
	if err != nil {
		t.Fatal(err)
	}
	design, err := shape.Optimise(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	spec, _ := drawing.Spec(nil, p)
	made, err := part.Make(t.Context(), spec, p, design, part.Options{Volume: o.Volume})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"Densities' compliance": words.Figure(design.Compliance, 5), "Deflection": words.Figure(made.PeakDeflection, 4)}
	for label, figure := range want {
		if got := v.Fact(label); strings.Fields(got)[0] != figure {
			t.Errorf("%s is %s, want %s", label, got, figure)
		}
	}
	// The picture is of that part.
	v.Change("show", "shape")
	img, s := v.Draw(v.Looks), v.Room.(*room).sheet
	area, wrong := s.area(), 0
	for i, cover := range made.Cover(area.Dx(), area.Dy(), s.scale/p.CellSize).Pix {
		if drawn := img.RGBAAt(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()).G < 128; drawn != (cover > 128) {
			wrong++
		}
	}
	if wrong > area.Dx()*area.Dy()/25 { // symbols lie over it
		t.Errorf("%d pixels of %v are not the part's", wrong, area.Size())
	}
}

func read(t *testing.T, file *bytes.Buffer) *plan.Plan {
	t.Helper()
	drawing, err := plan.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return drawing
}

func advises(t *testing.T, v *roomtest.Visit, want string) {
	t.Helper()
	if got := v.Panel().Caption; !strings.Contains(got, want) {
		t.Errorf("the caption is %q, want %q", got, want)
	}
	v.Check()
}

func example(t *testing.T, name string) stage.Action {
	t.Helper()
	data, err := os.ReadFile("../../../examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return stage.Action{Kind: stage.Open, Name: "file", Value: name, Data: data}
}

func TestOpening(t *testing.T) {
	needs.Slow(t)
	v := roomtest.Open(t, New)
	command(t, v, "shape.svg", "formic shape bridge --size 140 --volume 0.3 -o shape.svg")
	if len(v.Settings()) > 0 || v.Fact("State") != "Converged" || len(v.Pictures) != len(cards) {
		t.Errorf("it opens %s, with the link %v and %d pictures", v.Fact("State"), v.Settings(), len(v.Pictures))
	}
	v.Looks.Dark = true
	if v.Rest(); v.Draw(v.Looks).RGBAAt(0, 0).G > 50 || v.Pictures["mbb"].(*image.RGBA).RGBAAt(0, 0).G > 50 {
		t.Error("a picture stays light on a dark page")
	}
}

func TestSettingsAreTheCommands(t *testing.T) {
	v := roomtest.Open(t, quick, "problem", "mbb", "size", "60", "volume", "50%")
	command(t, v, "stress.png", "formic shape --stress stress.png")
	if got := v.Fact("Densities' compliance"); got != "192.46" {
		t.Errorf("the compliance is %s, not the manual's", got)
	}
	v.Change("size", "18x9", "neighbourhood", "extended", "min-member", "4", "filter", "density", "radius", "1.5", "iteration", "6", "show", "stress")
	command(t, v, "growth.gif", "formic shape --size 18x9 --method simp --filter density --radius 1.5 --iterations 6 -o growth.gif")
	drawing := plan.Builtin("mbb", 18, 9)
	withPart(v, func() {
		agrees(t, v, &drawing, 0, shape.Options{Method: shape.SIMP, Filter: shape.Density, Radius: 1.5, Iterations: 6})
	})
	v.Check()
	for _, bad := range [][2]string{{"size", "400x400"}, {"size", "1"}, {"volume", "0"}, {"radius", "50"}, {"drawing", "AAAA"}, {"width", "0"}} {
		if before := v.Settings(); v.Set(bad[0], bad[1]) == nil || !slices.Equal(before, v.Settings()) {
			t.Errorf("%s was taken", bad)
		}
	}
}

func TestAPartThatIsGrownAgainSaysSo(t *testing.T) {
	needs.Slow(t)
	v := roomtest.Open(t, quick, "problem", "cantilever", "size", "24x2", "volume", "0.5")
	withPart(v, func() {
		if got := v.Fact("State"); !strings.HasSuffix(got, "; regrown") {
			t.Errorf("the state is %q", got)
		}
	})
}

func TestBuiltinPlansAreTheBuiltins(t *testing.T) {
	for _, name := range shape.Builtins() {
		for _, size := range [][2]int{{20, 10}, {13, 7}} {
			builtin, _ := shape.Builtin(name, size[0], size[1])
			drawing := plan.Builtin(name, size[0], size[1])
			drawn, err := drawing.Problem(nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			want, _ := shape.Optimise(t.Context(), builtin, shape.Options{Iterations: 3})
			if got, err := shape.Optimise(t.Context(), drawn, shape.Options{Iterations: 3}); err != nil || math.Abs(got.Compliance/want.Compliance-1) > 1e-9 {
				t.Errorf("%s at %v has another compliance when drawn (%v)", name, size, err)
			}
		}
	}
}

func TestDrawingFromNothing(t *testing.T) {
	v := small(t)
	advises(t, v, "Draw a support")
	draw(v, "roller", 0, 60)
	advises(t, v, "draw a load")
	draw(v, "load", 60, 0)
	advises(t, v, "free to slide")
	draw(v, "erase", 0, 60)
	draw(v, "fixed", 0, 60)
	advises(t, v, "free to turn")
	if _, err := v.Command("shape.svg"); err == nil {
		t.Error("there is a command for no structure")
	}
	draw(v, "roller", 120, -5, 121, 65)
	draw(v, "empty", 50, -5, 70, 10)
	advises(t, v, "keep-out")
	undo(t, v)
	draw(v, "solid", 0, 0, 120, 50)
	advises(t, v, "larger volume")
	draw(v, "erase", 30, 30)
	draw(v, "empty", 40, 40, 80, 60)
	v.Change("alone", "on")
	draw(v, "load", 30, 30, 150, 31)
	v.Check()

	file := input(t, command(t, v, "shape.stl", "formic shape problem.toml --size 24 --volume 0.3 --iterations 8 -o shape.stl"))
	const want = `version = 1 width = 120.0 height = 60.0 cell = 1.0
		[[empty]] from = [40.0, 40.0] to = [80.0, 60.0]
		[[support]] at = [0.0, 60.0]
		[[support]] edge = 'right' hold = 'x'
		[[load]] at = [60.0, 0.0] force = [0.0, 1.0]
		[[load]] at = [30.0, 30.0] force = [3.0, 0.0] case = 'case 2'`
	if !slices.Equal(strings.Fields(file.String()), strings.Fields(want)) {
		t.Errorf("the problem file is\n%s", file)
	}
	withPart(v, func() {
		agrees(t, v, read(t, file), 24, shape.Options{Volume: 0.3, Iterations: 8})
	})

	before := v.Settings()
	v.Press("clear")
	advises(t, v, "Draw a support")
	if undo(t, v); !slices.Equal(v.Settings(), before) {
		t.Errorf("undoing gave %v, not %v", v.Settings(), before)
	}
}

func TestRealUnits(t *testing.T) {
	// A steel bar in tension: F/A is 10 MPa.
	v := small(t)
	v.Change("spread", "on", "volume", "1", "width", "10 cm", "height", "20", "thickness", "5", "material", "steel", "size", "20")
	draw(v, "roller", 0, 0, 0, 20)
	draw(v, "roller", 0, 20)
	draw(v, "load", 100, 10, 115, 10)
	v.Change("force", "1 kN")
	withPart(v, func() {
		if got := v.Fact("Peak stress"); got != "10 MPa" {
			t.Errorf("the stress is %s: %s", got, v.Panel().Caption)
		}
	})
	v.Check()
}

func TestCornersStayCornersOnOtherCells(t *testing.T) {
	v := small(t)
	v.Change("size", "11") // 6 rows, which overshoot the 60 mm
	draw(v, "fixed", 0, 66)
	draw(v, "roller", 120, 66)
	draw(v, "load", 60, 0)
	for _, change := range [][]string{{"size", "40"}, {"height", "7"}, {"width", "1 m"}, {"height", "333"}} {
		v.Change(change...)
		mesh := v.Room.(*room).problem.Mesh
		if want := []shape.Support{{Y: mesh.Height, HoldX: true, HoldY: true}, {X: mesh.Width, Y: mesh.Height, HoldY: true}}; !slices.Equal(mesh.Supports, want) {
			t.Errorf("after %v the supports are %v, want %v", change, mesh.Supports, want)
		}
		v.Check()
	}
}

func TestHandedFiles(t *testing.T) {
	needs.Slow(t)
	v := small(t)
	bracket := example(t, "bracket.toml")
	v.Do(bracket)
	command(t, v, "shape.dxf", "formic shape problem.toml --volume 0.35 --iterations 8 -o shape.dxf")
	withPart(v, func() {
		agrees(t, v, read(t, bytes.NewBuffer(bracket.Data)), 0, shape.Options{Volume: 0.35, Iterations: 8})
	})
	v.Check()

	v.Change("iterations", "2")
	v.Do(example(t, "viaduct.png"))
	command(t, v, "shape.dxf", "formic shape painting.png --iterations 2 -o shape.dxf")
	v.Check()

	v.Press("clear")
	v.Do(stage.Action{Kind: stage.Open, Value: "real.toml", Data: []byte("picture = '../elsewhere.png'\nwidth = '9 m'")})
	advises(t, v, "painting")
	v.Do(example(t, "viaduct.png"))
	c := command(t, v, "shape.dxf", "formic shape problem.toml --iterations 2 -o shape.dxf")
	if file := input(t, c).String(); !strings.Contains(file, "picture = 'painting.png'\nwidth = 9000") || c.Inputs[1].Name != "painting.png" {
		t.Errorf("the problem file is\n%s", file)
	}
	v.Check()

	if err := v.Act(stage.Action{Kind: stage.Open, Value: "odd.toml", Data: []byte("width = 1\ndepth = 2")}); err == nil || !strings.Contains(err.Error(), "odd.toml: line 2") {
		t.Errorf("a bad file gave %v", err)
	}
}

func TestPlaying(t *testing.T) {
	v := roomtest.Open(t, quick, "size", "20", "iterations", "9")
	v.Looks.Calm = false
	v.Change("volume", "0.4")
	if err := v.Frames(20); err != nil || v.Control("iteration").Shown != "3 of 9" {
		t.Errorf("a third of a second after a change it is at %s (%v)", v.Control("iteration").Shown, err)
	}
	v.Press("play")
	v.Press("forward")
	command(t, v, "curve.csv", "formic shape bridge --size 20 --volume 0.4 --iterations 4 --curve curve.csv")
	v.Check()
	v.Press("play")
	if err := v.Frames(200); err != nil || v.Control("iteration").Value != "9" || v.Control("play").Icon != "play" {
		t.Errorf("it ends at %s (%v)", v.Control("iteration").Shown, err)
	}
}

func TestTheCellsAreTheDesign(t *testing.T) {
	v := roomtest.Open(t, quick, "problem", "cantilever", "size", "24", "show", "cells")
	p, _ := shape.Builtin("cantilever", 24, 12)
	want, _ := shape.Optimise(t.Context(), p, shape.Options{Volume: 0.35})
	img, s := v.Draw(v.Looks), v.Room.(*room).sheet
	for i, x := range want.Density {
		at := s.pixel(vec{float64(i%24) + 0.5, float64(i/24) + 0.5})
		if got, want := img.RGBAAt(int(at.x), int(at.y)).G, light.domain.towards(light.metal, float32(x)).g; i%24 < 23 && math.Abs(float64(got)-float64(want)) > 1.5 {
			t.Fatalf("cell %d, of density %g, has a green of %d, not %g", i, x, got, want)
		}
	}
}

func TestMonkey(t *testing.T) {
	// The monkey would pull the sliders to their ends, where a run takes seconds.
	brief := func(host stage.Host) stage.Room { return briefly{thorough(host).(*room)} }
	for seed := range uint64(3) {
		roomtest.Monkey(t, brief, seed, 70, "size", "20")
	}
}

type briefly struct{ *room }

func (b briefly) Set(name, value string) error {
	err := b.room.Set(name, value)
	b.options.Iterations = 1
	return err
}

// FuzzFiles holds that whatever is taken can be drawn, on any view, and comes back by its link.
func FuzzFiles(f *testing.F) {
	for _, c := range cards {
		f.Add(c.open().text)
	}
	f.Add([]byte("width = 9\nheight = 9\ncell = 1\nload = [{at = [1], force = [1]}, {at = [1, 1], radius = 1e14, force = [1e14, 0]}]\nsupport = [{paint = 'red'}]"))
	var painting bytes.Buffer
	if err := png.Encode(&painting, New(roomtest.Open(f, quick, "problem", "blank")).Draw(stage.View{Width: 16, Height: 16, Ratio: 1})); err != nil {
		f.Fatal(err)
	}
	f.Add(painting.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		v := roomtest.Open(t, thorough, "problem", "blank", "iterations", "1")
		for _, name := range []string{"x.toml", "x.png"} {
			if v.Act(stage.Action{Kind: stage.Open, Value: name, Data: data}) == nil {
				v.Rest()
				v.Draw(stage.View{Width: 16, Height: 400, Ratio: 8})
				if len(data) <= maxLinked {
					v.Check()
				}
			}
		}
	})
}
