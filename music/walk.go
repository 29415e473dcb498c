package music

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A lone ant takes 936 steps a bar, in any metre. That is nine periods of Langton's highway, so
// the highway is a riff of exactly one bar, and it starts in about the eleventh.
const (
	loneStepsPerBar     = 9 * 104
	severalStepsPerStep = 3
)

// A walk is ants. A voice hears the 5×5 cells round its ant, and not where the ant
// is, so a pattern that repeats as it travels sounds the same each time.
type walk struct {
	several bool
	bar     int // its steps
	world   *ant.World
	centre  grid.Point // of the picture, which follows a lone ant
}

func (w *walk) setRule(text string) (string, error) {
	rule, err := ant.ParseRule(grid.Square, text)
	if err != nil {
		return "", err
	}
	setup := ant.Lone(rule)
	if w.several {
		setup.Topology, setup.Size = ant.Torus, grid.Point{X: Width, Y: Height, Z: 1}
		setup.Ants = ant.Ring(rule, len(signals{}), setup.Size)
	}
	if w.world != nil {
		for i, a := range w.world.Ants() {
			setup.Ants[i].At, setup.Ants[i].Heading = a.At, a.Heading
		}
	}
	world, err := ant.New(setup)
	if err != nil {
		return "", err
	}
	for i := 0; w.world != nil && i < Width*Height; i++ {
		p := w.place(i%Width, i/Width)
		if err := world.Paint(p, uint8(int(w.at(p))%rule.Colours())); err != nil {
			return "", err
		}
	}
	w.world = world
	return rule.String(), nil
}

// place returns the cell at a place in the picture.
func (w *walk) place(x, y int) grid.Point {
	return grid.Point{X: w.centre.X + int64(x-Width/2), Y: w.centre.Y + int64(y-Height/2)}
}

func (w *walk) at(p grid.Point) uint8 {
	if w.several {
		p = w.place(wrap(int(p.X)+Width/2, Width), wrap(int(p.Y)+Height/2, Height))
	}
	return w.world.Cells().At(p)
}

func (w *walk) advance(step int) (heard signals, digest uint64, err error) {
	pace, beat := loneStepsPerBar, step%w.bar
	if w.several {
		pace = severalStepsPerStep * w.bar
	}
	if _, err := w.world.Step(instant, int64(pace*(beat+1)/w.bar-pace*beat/w.bar)); err != nil {
		return heard, 0, err
	}
	for role := range heard {
		a := w.world.Ant(role % w.world.AntCount())
		var cells [25]uint8
		for i := range int64(len(cells)) {
			cells[i] = w.at(grid.Point{X: a.At.X + i%5 - 2, Y: a.At.Y + 2 - i/5})
		}
		heard[role] = listen(cells[:])
		digest = mix(digest, heard[role].pattern)
	}
	if at := w.world.Ant(0).At; !w.several {
		const slack = Width/2 - 4
		w.centre.X = min(max(w.centre.X, at.X-slack), at.X+slack)
		w.centre.Y = min(max(w.centre.Y, at.Y-slack), at.Y+slack)
	}
	return heard, digest, nil
}

func (w *walk) frame() (f Frame) {
	for y := range Height {
		for x := range Width {
			f.Cells[y][x] = w.at(w.place(x, y))
		}
	}
	corner := w.place(0, 0)
	for _, a := range w.world.Ants() {
		f.Heard[wrap(int(a.At.Y-corner.Y), Height)][wrap(int(a.At.X-corner.X), Width)] = true
	}
	return f
}

func (w *walk) toggle(x, y int) error {
	p := w.place(x, y)
	return w.world.Paint(p, uint8((int(w.at(p))+1)%w.world.Colours()))
}

func (w *walk) set(x, y int, colour uint8) error {
	return w.world.Paint(w.place(x, y), uint8(int(colour)%w.world.Colours()))
}

func (w *walk) sow(seed uint64) error {
	for i := range Width * Height {
		var colour uint64
		if r := mix(seed, uint64(i)); r%3 == 0 {
			colour = r >> 8 % uint64(w.world.Colours())
		}
		if err := w.world.Paint(w.place(i%Width, i/Width), uint8(colour)); err != nil {
			return err
		}
	}
	return nil
}
