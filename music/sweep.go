package music

import (
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
)

// A sweep is a Life-like torus under a line that crosses it once a bar, as in a
// step sequencer. There is a generation on each quarter note.
type sweep struct {
	world *life.World
	bar   int // its steps
	beat  int // the step of the bar that is being heard
}

// columns returns those that are being heard.
func (s *sweep) columns() (from, to int) { return s.beat * Width / s.bar, (s.beat + 1) * Width / s.bar }

func torusPlace(x, y int) grid.Point {
	return grid.Point{X: int64(x - Width/2), Y: int64(y - Height/2)}
}

func (s *sweep) setRule(text string) (string, error) {
	rule, err := life.ParseRule(text)
	if err != nil {
		return "", err
	}
	world, err := life.New(life.Setup{Rule: rule, Topology: life.Torus, Size: grid.Point{X: Width, Y: Height, Z: 1}})
	if err != nil {
		return "", err
	}
	if s.world != nil {
		for p, state := range s.world.Painted() {
			if err := world.Set(p, uint8(int(state)%rule.States)); err != nil {
				return "", err
			}
		}
	}
	s.world = world
	return rule.String(), nil
}

func (s *sweep) advance(step int) (heard signals, digest uint64, err error) {
	s.beat = step % s.bar
	if step > 0 && s.beat%StepsPerBeat == 0 {
		if err := s.world.Step(instant, 1); err != nil {
			return heard, 0, err
		}
	}
	from, to := s.columns()
	var line [Height]uint8
	for y, row := range s.frame().Cells {
		digest = mix(digest, listen(row[:]).pattern)
		for _, state := range row[from:to] {
			line[Height-1-y] |= state
		}
	}
	return listenInBands(line[:]), digest, nil
}

func (s *sweep) frame() (f Frame) {
	for p, state := range s.world.Painted() {
		f.Cells[p.Y+Height/2][p.X+Width/2] = state
	}
	from, to := s.columns()
	for y := range Height {
		for x := from; x < to; x++ {
			f.Heard[y][x] = true
		}
	}
	return f
}

func (s *sweep) toggle(x, y int) error {
	if s.frame().Cells[y][x] != 0 {
		return s.world.Set(torusPlace(x, y), 0)
	}
	return s.world.Set(torusPlace(x, y), 1)
}

func (s *sweep) set(x, y int, colour uint8) error { return s.world.Set(torusPlace(x, y), colour) }

func (s *sweep) sow(seed uint64) error {
	for i := range Width * Height {
		var state uint8
		if mix(seed, uint64(i))%3 == 0 {
			state = 1
		}
		if err := s.world.Set(torusPlace(i%Width, i/Width), state); err != nil {
			return err
		}
	}
	return nil
}
