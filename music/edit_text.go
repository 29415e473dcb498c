package music

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// String returns the edit as [Metre.ParseEdits] reads it in 4/4.
func (e Edit) String() string { return Metre{}.FormatEdits(e) }

// FormatTime writes a step as BAR.BEAT.SIXTEENTH, each from 1, without trailing ones.
func (m Metre) FormatTime(step int) string {
	text := fmt.Sprintf("%d.%d.%d", step/m.BarSteps()+1, step%m.BarSteps()/m.BeatSteps()+1, step%m.BeatSteps()+1)
	return strings.TrimSuffix(strings.TrimSuffix(text, ".1"), ".1")
}

// ParseTime reads what [Metre.FormatTime] writes.
func (m Metre) ParseTime(text string) (step int, err error) {
	beats, _ := m.Signature()
	units := [...]struct{ steps, most int }{{m.BarSteps(), MaxBars}, {m.BeatSteps(), beats}, {1, m.BeatSteps()}}
	for i, part := range strings.SplitN(strings.TrimSpace(text), ".", len(units)) {
		n, err := strconv.Atoi(part)
		if err != nil || n < 1 || n > units[i].most {
			return 0, fmt.Errorf("%.30q is not a time in %s: write BAR, BAR.BEAT or BAR.BEAT.SIXTEENTH, "+
				"such as 5 or 5.%d.2, up to bar %d", text, m, beats, MaxBars)
		}
		step += (n - 1) * units[i].steps
	}
	return step, nil
}

// FormatEdits returns edits as [Metre.ParseEdits] reads them.
func (m Metre) FormatEdits(edits ...Edit) string {
	texts := make([]string, len(edits))
	for i, e := range edits {
		texts[i] = m.FormatTime(e.Step) + ":" + e.change()
	}
	return strings.Join(texts, ";")
}

func (e Edit) change() string {
	if e.Kind == NewRule {
		return string(e.Kind) + "=" + e.Rule
	}
	cells := make([]string, len(e.Cells))
	for i, c := range e.Cells {
		cells[i] = fmt.Sprintf("%d,%d", c.X, c.Y)
	}
	return strings.TrimSuffix(string(e.Kind)+"="+strings.Join(cells, "/"), "=")
}

// ParseEdits reads edits such as 5:rule=LLRR or 2.3:paint=4,5/5,5, with semicolons or
// line ends between them. Only a [Composer] can tell whether a rule suits its source.
func (m Metre) ParseEdits(text string) (edits []Edit, err error) {
	for part := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\ufeff"), func(r rune) bool { return r == ';' || r == '\n' }) {
		if part = strings.TrimSpace(part); part == "" {
			continue
		}
		e, err := m.parseEdit(part)
		if err != nil {
			return nil, fmt.Errorf("the edit %.40q: %w", part, err)
		}
		edits = append(edits, e)
	}
	return edits, nil
}

func (m Metre) parseEdit(text string) (e Edit, err error) {
	time, change, found := strings.Cut(text, ":")
	if !found {
		return e, errors.New("write TIME:CHANGE, such as 5:sow or 2.3:flip=4,5")
	} else if e.Step, err = m.ParseTime(time); err != nil {
		return e, err
	}
	kind, value, _ := strings.Cut(change, "=")
	e.Kind, value = EditKind(strings.ToLower(strings.TrimSpace(kind))), strings.TrimSpace(value)
	if !e.Kind.takesCells() {
		e.Rule = value
		return e, e.check()
	}
	for cell := range strings.SplitSeq(value, "/") {
		left, right, _ := strings.Cut(cell, ",")
		x, errX := strconv.Atoi(strings.TrimSpace(left))
		y, errY := strconv.Atoi(strings.TrimSpace(right))
		if errX != nil || errY != nil {
			return e, fmt.Errorf("write cells as X,Y with / between them, such as %s=4,5/5,5", e.Kind)
		}
		e.Cells = append(e.Cells, Cell{x, y})
	}
	return e, e.check()
}
