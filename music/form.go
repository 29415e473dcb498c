package music

import (
	"fmt"
	"strings"
)

// MaxSections is the most letters in a form.
const MaxSections = 16

// ParseForm reads the letters of a piece's sections, such as AABA, in either case.
func ParseForm(text string) (string, error) {
	form := strings.ToUpper(text)
	isOther := func(r rune) bool { return r < 'A' || r > 'Z' }
	if form == "" || len(form) > MaxSections || strings.ContainsFunc(form, isOther) {
		return "", fmt.Errorf("write a letter for each section, such as AABA, and at most %d", MaxSections)
	}
	return form, nil
}

// A Section is one letter of a form, or the coda.
type Section struct {
	Name       string
	Start, End int // in steps
}

// sections shares the bars equally among the letters. Any that are left over are a coda.
func (o Options) sections() (all []Section, err error) {
	if o.Form == "" {
		return nil, nil
	}
	form, err := ParseForm(o.Form)
	if err != nil {
		return nil, fmt.Errorf("the form: %w", err)
	}
	if least := 2 * len(form); o.bars() < least {
		return nil, fmt.Errorf("the form %s needs %d bars, and the piece has %d: make it longer", form, least, o.bars())
	}
	steps := o.bars() / len(form) * o.Metre.BarSteps()
	for i, letter := range form {
		all = append(all, Section{string(letter), i * steps, (i + 1) * steps})
	}
	if o.bars()%len(form) > 0 {
		all = append(all, Section{"Coda", len(form) * steps, o.Steps()})
	}
	return all, nil
}

// A memory lets a section be played again, by keeping what the voices heard in it.
type memory struct {
	heard []signals // at each step so far
	back  int       // steps to the first playing of this section, or 0 if the automaton is heard
	used  bool      // in the last step, and no edit has come since
}

// enterSection starts any section that begins with the next step.
func (c *Composer) enterSection() {
	for _, s := range c.sections {
		if s.Start != c.piece.Steps || c.Done() {
			continue
		}
		c.piece.Sections = append(c.piece.Sections, s)
		first := 0
		for c.sections[first].Name != s.Name {
			first++
		}
		c.memory.back = s.Start - c.sections[first].Start
		c.arranger.enter(s, first)
	}
}
