package musicroom

import (
	"errors"
	"image"
	"slices"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/music"
)

var errFull = errors.New("a link holds no more edits than this: undo or remove some")

// editStep returns the first step that has been neither shown nor sent as sound.
func (r *room) editStep() int {
	if r.take != nil && r.take.player != nil {
		return max(r.take.player.Step(), 1)
	}
	return r.step() + 1
}

// edit adds e as soon as it can be heard.
func (r *room) edit(e music.Edit) error {
	e.Step = r.editStep()
	if e.Step >= r.steps() {
		return errors.New("the piece is over: go back, or add bars")
	}
	edits := music.AddEdit(r.allEdits, e)
	if len(r.Metre.FormatEdits(edits...)) > maxEditText {
		return errFull
	}
	r.change(score{r.score.Settings, edits})
	return nil
}

// A stroke is a drag in progress: over cells, or along a ruler.
type stroke struct {
	kind  music.EditKind
	last  image.Point
	done  map[music.Cell]bool
	ruler *ruler
}

func (r *room) point(a stage.Action) error {
	at := image.Pt(a.X, a.Y)
	if a.Kind == stage.Down {
		r.stroke = r.strokeAt(at)
	}
	switch s := r.stroke; {
	case a.Kind == stage.Up:
		r.stroke = stroke{}
	case s.ruler != nil:
		if step := min(s.ruler.stepAt(at.X), r.steps()-1); step != r.step() {
			r.seek(step)
		}
	case s.kind != "":
		return r.drawTo(r.screen.layout.cellAt(at))
	}
	return nil
}

func (r *room) strokeAt(at image.Point) stroke {
	l := r.screen.layout
	switch {
	case at.In(l.roll.box):
		return stroke{ruler: &l.roll}
	case at.In(l.whole.box):
		return stroke{ruler: &l.whole}
	case !at.In(l.board):
		return stroke{}
	}
	s := stroke{kind: r.tool, last: l.cellAt(at), done: map[music.Cell]bool{}}
	// The first cell decides for the stroke, so that it draws a line and not a pattern.
	if cell := r.aim(s.last); r.tool == music.Flip && r.shown.Frame().Cells[cell.Y][cell.X] == 0 {
		s.kind = music.Paint
	} else if r.tool == music.Flip {
		s.kind = music.Erase
	}
	return s
}

// aim returns the cell that changes for a place on the board. Only a ring's newest row is alive.
func (r *room) aim(p image.Point) music.Cell {
	if r.Source == music.Elementary {
		return music.Cell{X: min(p.X, music.Width-2), Y: music.Height - 1}
	}
	return music.Cell(p)
}

func (r *room) drawTo(to image.Point) error {
	s := &r.stroke
	span := to.Sub(s.last)
	e, length := music.Edit{Kind: s.kind}, max(span.X, -span.X, span.Y, -span.Y, 1)
	for i := range length + 1 {
		p := s.last.Mul(2 * length).Add(span.Mul(2 * i)).Add(image.Pt(length, length)).Div(2 * length)
		if cell := r.aim(p); p.In(image.Rect(0, 0, music.Width, music.Height)) && !s.done[cell] {
			s.done[cell] = true
			e.Cells = append(e.Cells, cell)
		}
	}
	s.last = to
	if len(e.Cells) == 0 {
		return nil
	}
	err := r.edit(e)
	if err != nil {
		r.stroke = stroke{}
	}
	return err
}

// coming returns the edits that are too near to be left off the board, and not yet in its cells.
func (r *room) coming() []music.Edit {
	isElsewhere := func(e music.Edit) bool { return e.Step <= r.step()+1 || e.Step > r.editStep() }
	return slices.DeleteFunc(slices.Clone(r.edits()), isElsewhere)
}
