package music

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Edit is a change to the automaton, made just before a step sounds.
type Edit struct {
	Step  int
	Kind  EditKind
	Cells []Cell // for Flip, Paint and Erase
	Rule  string // for NewRule
}

// A Cell is a place in a [Frame].
type Cell struct{ X, Y int }

// An EditKind says what an [Edit] does.
type EditKind string

// The kinds of edit.
const (
	Flip    EditKind = "flip"  // as [Composer.Toggle]
	Paint   EditKind = "paint" // give cells the first colour
	Erase   EditKind = "erase" // make cells blank
	Clear   EditKind = "clear" // make the whole picture blank
	Sow     EditKind = "sow"   // as [Composer.Reseed]
	NewRule EditKind = "rule"  // as [Composer.SetRule]
	End     EditKind = "end"   // as [Composer.End]
)

func (k EditKind) takesCells() bool { return k == Flip || k == Paint || k == Erase }

func (e Edit) check() error {
	switch {
	case !e.Kind.takesCells() && !slices.Contains([]EditKind{Clear, Sow, NewRule, End}, e.Kind):
		return errors.New("use flip, paint, erase, clear, sow, rule or end")
	case e.Kind == NewRule && e.Rule == "":
		return errors.New("give the rule, as in rule=LLRR")
	case e.Kind != NewRule && e.Rule != "", !e.Kind.takesCells() && len(e.Cells) > 0:
		return fmt.Errorf("write nothing after %s", e.Kind)
	}
	for _, c := range e.Cells {
		if c.X < 0 || c.X >= Width || c.Y < 0 || c.Y >= Height {
			return fmt.Errorf("cell %d,%d is outside the %dx%d picture", c.X, c.Y, Width, Height)
		}
	}
	return nil
}

// AddEdit returns edits, which are in order of time, with e after all others of its step.
// It joins the one before it if it can. The list that is given does not change.
func AddEdit(edits []Edit, e Edit) []Edit {
	i, _ := slices.BinarySearchFunc(edits, e.Step+1, func(e Edit, step int) int { return e.Step - step })
	edits = slices.Clone(edits)
	if i > 0 && edits[i-1].Step == e.Step && edits[i-1].Kind == e.Kind && e.Kind.takesCells() {
		edits[i-1].Cells = slices.Concat(edits[i-1].Cells, e.Cells)
		return edits
	}
	return slices.Insert(edits, i, e)
}

// plan returns the edits of o in order of time, with their rules in the usual spelling.
func (o Options) plan() ([]Edit, error) {
	edits := slices.Clone(o.Edits)
	for i, e := range edits {
		err := e.check()
		if err == nil && (e.Step < 0 || e.Step >= o.Steps()) {
			err = fmt.Errorf("the piece ends with bar %d: edit earlier, or use more bars", o.bars())
		} else if err == nil && e.Kind == NewRule {
			edits[i].Rule, err = blankAutomaton(o).setRule(strings.TrimSpace(e.Rule))
		}
		if err != nil {
			return nil, fmt.Errorf("the edit %.40q: %w", o.Metre.FormatEdits(e), err)
		}
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Step - b.Step })
	return edits, nil
}

// Edits returns those made so far. With the options that the composer started from,
// they make the same piece again.
func (c *Composer) Edits() []Edit { return slices.Clone(c.made) }

// editAsPlanned makes the edits of the options that come before the next step.
func (c *Composer) editAsPlanned() error {
	for ; len(c.planned) > 0 && c.planned[0].Step == c.piece.Steps; c.planned = c.planned[1:] {
		if err := c.edit(c.planned[0]); err != nil {
			return err
		}
	}
	return nil
}

// edit makes an edit now, and notes it if it can still be heard.
func (c *Composer) edit(e Edit) error {
	if err := e.check(); err != nil {
		return err
	}
	switch e.Step = c.piece.Steps; e.Kind {
	case End:
		bar := c.options.Metre.BarSteps()
		bars := (e.Step+bar-1)/bar + 1
		if bars >= c.end/bar {
			return nil
		}
		c.options.Bars, c.end = bars, bars*bar
	case Sow:
		if err := c.sow(); err != nil {
			return err
		}
	case NewRule:
		rule, err := c.automaton.setRule(e.Rule)
		if err != nil {
			return err
		}
		c.options.Rule, e.Rule = rule, rule
	default:
		if err := c.editCells(e); err != nil {
			return err
		}
	}
	if e.Kind != End {
		c.edited = true
		c.memory = memory{heard: c.memory.heard} // so that it is heard, the rest of a repeat is a variation
	}
	if !c.Done() {
		c.made = append(c.made, e)
	}
	return nil
}

func (c *Composer) editCells(e Edit) (err error) {
	for i := 0; e.Kind == Clear && i < Width*Height; i++ {
		e.Cells = append(e.Cells, Cell{i % Width, i / Width})
	}
	for _, cell := range e.Cells {
		switch e.Kind {
		case Flip:
			err = c.automaton.toggle(cell.X, cell.Y)
		case Paint:
			err = c.automaton.set(cell.X, cell.Y, 1)
		default:
			err = c.automaton.set(cell.X, cell.Y, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
