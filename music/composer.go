package music

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Composer makes a piece a step at a time, and may be edited between steps. It
// is not safe for concurrent use.
type Composer struct {
	options   Options
	automaton automaton
	arranger  arranger
	piece     Piece
	digests   []uint64 // the distinct states of this bar
	stirred   int      // the last step with a note of melody, or new cells
	edited    bool     // in this bar
	sowings   uint64
	planned   []Edit // of the options, and still to come
	made      []Edit
}

// NewComposer returns a composer that is before its first step.
func NewComposer(o Options) (*Composer, error) {
	if err := o.checkRanges(); err != nil {
		return nil, err
	}
	preset, err := FindPreset(o.Style)
	if err != nil {
		return nil, err
	}
	c := &Composer{options: o, arranger: newArranger(o, preset.style)}
	if c.automaton, c.options.Rule, err = newAutomaton(o); err != nil {
		return nil, err
	} else if c.planned, err = o.plan(); err != nil {
		return nil, err
	}
	c.options.Edits = c.planned
	c.piece = Piece{
		Title: fmt.Sprintf("%s %.60s, seed %d", o.Source, c.options.Rule, o.Seed),
		Tempo: int(math.Round(o.BPM())), FineTempo: o.FineTempo, Scale: o.Scale, Voices: c.arranger.voices,
	}
	return c, c.editAsPlanned()
}

// busyBar is more notes than a preset plays in an average bar.
const busyBar = 48

// Compose makes a whole piece.
func Compose(ctx context.Context, o Options) (*Piece, error) {
	c, err := NewComposer(o)
	if err != nil {
		return nil, err
	}
	// A list that grows leaves several times its size behind it.
	c.piece.Notes = make([]Note, 0, o.Bars*busyBar)
	for !c.Done() {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if _, err := c.Step(); err != nil {
			return nil, err
		}
	}
	return cutShort(c.piece), nil
}

// Options returns the options, with the present rule, and the edits in order. Rules
// are in their usual spelling.
func (c *Composer) Options() Options { return c.options }

// Steps returns the number of steps taken.
func (c *Composer) Steps() int { return c.piece.Steps }

// Done reports whether the last bar is over.
func (c *Composer) Done() bool { return c.piece.Steps >= c.options.Bars*StepsPerBar }

// Frame returns the automaton's present picture.
func (c *Composer) Frame() Frame { return c.automaton.frame() }

// Step takes a step, unless the piece is done, and returns the notes that start in it.
func (c *Composer) Step() ([]Note, error) {
	if c.Done() {
		return nil, nil
	}
	step := c.piece.Steps
	if step > 0 && step%StepsPerBar == 0 {
		frozen := len(c.digests) <= 2 || step-c.stirred >= 2*StepsPerBar
		if frozen && !c.edited && step/StepsPerBar < c.options.Bars-1 {
			if err := c.sow(); err != nil {
				return nil, err
			}
			c.piece.Reseeds = append(c.piece.Reseeds, step)
		}
		c.digests, c.edited = c.digests[:0], false
	}
	heard, digest, err := c.automaton.advance(step)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(c.digests, digest) {
		c.digests = append(c.digests, digest)
	}
	notes := c.arranger.play(step, c.options.Bars, heard)
	if slices.ContainsFunc(notes, func(n Note) bool { return n.Voice == int(Melody) }) {
		c.stirred = step
	}
	c.piece.Notes = append(c.piece.Notes, notes...)
	if c.options.Frames {
		c.piece.Frames = append(c.piece.Frames, c.Frame())
	}
	c.piece.Steps++
	return notes, c.editAsPlanned()
}

// Piece returns the music so far, with any note that still sounds cut short.
// Later steps do not change it.
func (c *Composer) Piece() *Piece {
	p := c.piece
	p.Notes = slices.Clone(p.Notes)
	return cutShort(p)
}

// cutShort ends the notes that outlast p, in place.
func cutShort(p Piece) *Piece {
	for i, n := range p.Notes {
		p.Notes[i].Length = min(n.Length, p.Steps-n.Start)
	}
	return &p
}

// End makes the next bar the ending, unless the piece ends sooner.
func (c *Composer) End() { _ = c.edit(Edit{Kind: End}) }

// Toggle changes the cell at a place in the [Frame].
func (c *Composer) Toggle(x, y int) error { return c.edit(Edit{Kind: Flip, Cells: []Cell{{x, y}}}) }

// SetRule changes the rule, and keeps the cells in the picture. After an error
// nothing has changed.
func (c *Composer) SetRule(text string) error {
	return c.edit(Edit{Kind: NewRule, Rule: strings.TrimSpace(text)})
}

// Reseed replaces the cells in the picture with random ones.
func (c *Composer) Reseed() error { return c.edit(Edit{Kind: Sow}) }

func (c *Composer) sow() error {
	c.sowings++
	c.stirred = c.piece.Steps
	return c.automaton.sow(mix(c.options.Seed, c.sowings))
}
