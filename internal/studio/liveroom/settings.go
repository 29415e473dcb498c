package liveroom

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/video"
)

const maxSide = 1920

var frameRates = []string{"24", "25", "30", "50", "60"}

func (r *room) Set(name, value string) error {
	own := setting.Table{
		setting.Custom("preset", nil, r.choose),
		setting.Custom("size", nil, r.setSize),
		setting.Custom("fps", nil, r.setRate),
		setting.Custom("clip", nil, r.setClip),
		setting.Custom("sound", nil, r.setSound),
		setting.Custom("midi", nil, r.midi.parse),
		setting.Custom("learn", nil, r.midi.learn),
	}
	if r.draft != nil {
		own = append(own, r.draftSettings()...)
	}
	if s := append(own, r.options.Table().Labelled()...).Find(name); s != nil {
		return s.Set(value)
	}
	key, isSlider := strings.CutSuffix(name, sliderSuffix)
	id, err := live.Find(key)
	switch {
	case err != nil:
		return err
	case isSlider:
		return r.slide(id, value)
	case id == live.Rule && value == "":
		return nil // the choice that stands for the typed rule
	case !livetool.Has(r.start.Variant(), id):
		return r.keepForClip(id, value)
	}
	s := r.settings()
	if err := s.Parse(id, value); err != nil {
		return err
	}
	s.TypedRule = strings.Join(strings.Fields(s.TypedRule), " ") // as a cue has it
	r.play(s)
	return nil
}

func (r *room) keepForClip(id live.ID, value string) error {
	over := live.Defaults(live.Over)
	row := livetool.Row(&over, id.Control(live.Over))
	if err := row.Set(value); err != nil {
		return err
	}
	r.overOnly = slices.DeleteFunc(r.overOnly, func(s stage.Setting) bool { return s.Name == row.Name })
	r.overOnly.Add(row.Name, row.Get())
	return nil
}

func (r *room) setSize(text string) error {
	size, err := setting.Flat().Parse(text)
	short, long := min(size.X, size.Y), max(size.X, size.Y)
	if err != nil || short < 16 || long > min(maxSide, 4*short) {
		return fmt.Errorf("write pixels, as in 1280x720: 16 to %d a side, and one side at most 4 times the other",
			maxSide)
	}
	was := r.options.Size
	r.options.Size = size
	// The source's field depends only on the shape.
	if r.draft == nil && (was.X*size.Y != was.Y*size.X || r.clip != nil && was != size) {
		return r.retake(r.moment())
	}
	return nil
}

func (r *room) setRate(text string) error {
	if text != "" && !slices.Contains(frameRates, text) {
		return errors.New("use " + words.List(frameRates, "or"))
	}
	r.options.Rate, _ = video.ParseRate(text) // "" gives the zero rate, which is the usual one
	return nil
}

// differences returns the settings that turn base into s, in order.
func differences(base, s live.Settings) setting.Table {
	from := livetool.Rows(&base)
	if s.Get(live.Rule) != base.Get(live.Rule) || s.TypedRule == "" && base.TypedRule != "" {
		from = from.Without("rule", "typed-rule") // choosing a rule clears the typed one
	}
	return livetool.Rows(&s).Changed(from)
}

// changes returns what has been changed since the preset was chosen.
func (r *room) changes() stage.List {
	s := r.settings()
	return stage.LinkOf(differences(r.card.forms[s.Variant()], s), nil)
}

// settingsFor returns the controls for either form of the instrument: its own defaults,
// under the preset and whatever has been changed.
func (r *room) settingsFor(v live.Variant) live.Settings {
	if r.start.Variant() == v {
		return r.settings()
	}
	s := r.card.forms[v]
	r.overOnly = apply(&s, append(r.changes(), r.overOnly...))
	return s
}

// apply makes changes, and returns those of controls that s lacks. The source has no Clip pattern, and keeps its own.
func apply(s *live.Settings, changes stage.List) (left stage.List) {
	rows := livetool.Rows(s)
	for _, change := range changes {
		if errors.Is(rows.Set(change.Name, change.Value), setting.ErrUnknown) {
			left = append(left, change)
		}
	}
	return left
}
