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
	end       int // the steps that it will have
	sections  []Section
	memory    memory
	digests   []uint64  // the distinct states since the automaton was last seen to be alive
	listened  int       // the steps since then
	stirred   int       // the last step with a note of melody, or new cells
	edited    bool      // since then
	bar       uint64    // a hash of this bar's states so far
	bars      [4]uint64 // those of the bars before it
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
	voices, err := preset.style.voices(o.Instruments)
	if err != nil {
		return nil, err
	}
	c := &Composer{options: o, end: o.Steps(), arranger: newArranger(o, preset.style, voices)}
	if c.sections, err = o.sections(); err != nil {
		return nil, err
	}
	if c.automaton, c.options.Rule, err = newAutomaton(o); err != nil {
		return nil, err
	} else if c.planned, err = o.plan(); err != nil {
		return nil, err
	}
	c.options.Edits = c.planned
	c.piece = Piece{
		Title: fmt.Sprintf("%s %.60s, seed %d", o.Source, c.options.Rule, o.Seed),
		Tempo: int(math.Round(o.BPM())), FineTempo: o.FineTempo, Scale: o.Scale, Voices: voices,
		Metre: o.Metre, Loop: o.Loop,
	}
	if o.BPM() != o.askedTempo() {
		c.piece.FineTempo = o.BPM()
	}
	c.enterSection()
	return c, c.editAsPlanned()
}

// busyBar is more notes than a preset plays in an average bar of 4/4.
const busyBar = 48

// Compose makes a whole piece.
func Compose(ctx context.Context, o Options) (*Piece, error) {
	c, err := NewComposer(o)
	if err != nil {
		return nil, err
	}
	// A list that grows leaves several times its size behind it.
	c.piece.Notes = make([]Note, 0, c.end*busyBar/StepsPerBar)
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
func (c *Composer) Done() bool { return c.piece.Steps >= c.end }

// Frame returns the automaton's present picture. The automaton rests while a section is
// repeated, and if Options.Frames is set, the pictures are repeated too.
func (c *Composer) Frame() Frame {
	if c.memory.used && c.options.Frames {
		return c.piece.Frames[c.piece.Steps-1]
	}
	return c.automaton.frame()
}

// Step takes a step, unless the piece is done, and returns the notes that start in it.
func (c *Composer) Step() ([]Note, error) {
	if c.Done() {
		return nil, nil
	}
	step := c.piece.Steps
	heard, err := c.hear(step)
	if err != nil {
		return nil, err
	}
	notes := c.arranger.play(step, c.end, heard)
	if slices.ContainsFunc(notes, func(n Note) bool { return n.Voice == int(Melody) }) {
		c.stirred = step
	}
	// A silent voice is composed all the same, so that the others keep their notes.
	notes = slices.DeleteFunc(notes, func(n Note) bool { return c.piece.Voices[n.Voice].Instrument == Silence })
	c.piece.Notes = append(c.piece.Notes, notes...)
	if c.sections != nil {
		c.memory.heard = append(c.memory.heard, heard)
	}
	if c.options.Frames && c.memory.used {
		c.piece.Frames = append(c.piece.Frames, c.piece.Frames[step-c.memory.back])
	} else if c.options.Frames {
		c.piece.Frames = append(c.piece.Frames, c.Frame())
	}
	c.piece.Steps++
	if c.Done() && c.end == c.options.Steps() {
		c.piece.Duration = c.options.Duration
	}
	c.enterSection()
	return notes, c.editAsPlanned()
}

// hear advances the automaton, and sows it again if it has died, or if a piece to a brief repeats a bar.
// It rests while a section is repeated.
func (c *Composer) hear(step int) (signals, error) {
	c.memory.used = c.memory.back > 0
	if c.memory.used {
		return c.memory.heard[step-c.memory.back], nil
	}
	if bar := c.options.Metre.BarSteps(); step%bar == 0 {
		// A short bar shows too few states to tell by.
		enough := c.listened >= StepsPerBar
		frozen := enough && (len(c.digests) <= 2 || step-c.stirred >= 2*max(bar, StepsPerBar))
		stuck := c.options.hasBrief() && c.bar != 0 && slices.Contains(c.bars[:], c.bar)
		c.bars[step/bar%len(c.bars)], c.bar = c.bar, 0
		if (frozen || stuck) && !c.edited && step/bar < c.end/bar-1 {
			if err := c.sow(); err != nil {
				return signals{}, err
			}
			c.piece.Reseeds = append(c.piece.Reseeds, step)
		}
		if enough || stuck {
			c.digests, c.listened, c.edited = c.digests[:0], 0, false
		}
	}
	heard, digest, err := c.automaton.advance(step)
	c.bar = mix(c.bar, digest)
	if c.listened++; !slices.Contains(c.digests, digest) {
		c.digests = append(c.digests, digest)
	}
	return heard, err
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
