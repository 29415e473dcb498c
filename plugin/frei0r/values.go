package frei0r

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"syscall"
	"unicode"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/host"
)

// values are the parameters as the host has set them, and what follows from them.
// What follows never depends on the order of setting, or on earlier values.
type values struct {
	variant live.Variant
	params  []Param
	places  []float64
	texts   []string

	preset  live.Preset
	pairs   string
	unit    string
	still   image.Image
	stillID uint64 // changes with still

	resolved live.Settings
	stale    bool
}

func newValues(variant live.Variant, params []Param) values {
	v := values{variant: variant, params: params, places: make([]float64, len(params)), texts: make([]string, len(params)), stale: true}
	for i, p := range params {
		if p.IsText() {
			v.texts[i] = p.DefaultText()
		} else {
			v.places[i] = p.Place(p.Default)
		}
	}
	return v
}

// SetPlace sets a number or a switch. It ignores NaN.
func (v *values) SetPlace(i int, place float64) {
	if place = min(max(place, 0), 1); !math.IsNaN(place) && place != v.places[i] {
		v.places[i], v.stale = place, true
	}
}

// SetText keeps a copy of text. MLT sets every parameter for every frame, so one that
// has not changed costs nothing.
func (v *values) SetText(i int, text string) (changed bool) {
	if text == v.texts[i] {
		return false
	}
	v.texts[i], v.stale = strings.Clone(text), true
	if err := v.take(&v.params[i], v.texts[i]); err != nil {
		complain(fmt.Sprintf("%s: %s %.200q: %v", v.variant, v.params[i].Name, text, err))
	}
	return true
}

// take acts on a new text, and says what is wrong with it.
func (v *values) take(p *Param, text string) (err error) {
	trial := live.Defaults(v.variant)
	switch p.Role {
	case Preset:
		v.preset, err = readPreset(text)
	case Settings:
		v.pairs, err = text, applyPairs(&trial, text)
	case Still:
		v.still, err = readStill(text)
		v.stillID++
	case TimeUnit:
		v.unit = ""
		for _, unit := range p.Choices {
			if text == "" || strings.EqualFold(text, unit) {
				v.unit = unit
				return nil
			}
		}
		return errors.New("use auto, seconds or milliseconds")
	case Control:
		if text != "" {
			err = trial.Parse(p.ID, text)
		}
	}
	return err
}

// complain also writes to standard error, since frei0r has no way to refuse a value.
// It avoids os.Stderr, which would end the host if that were a broken pipe.
func complain(message string) {
	host.Logf("%s", message)
	_, _ = syscall.Write(syscall.Stderr, []byte(message+"\n"))
}

// applyPairs reads "speed 1000 palette heat", and passes over what is wrong. An equals
// sign may join each pair, but not in MLT, which takes that for a keyframe.
func applyPairs(s *live.Settings, text string) (first error) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == '=' || unicode.IsSpace(r) })
	for ; len(words) > 0; words = words[min(2, len(words)):] {
		id, err := live.Find(words[0])
		if err == nil && len(words) == 1 {
			err = fmt.Errorf("%s needs a value", words[0])
		} else if err == nil {
			if err = s.Parse(id, words[1]); err != nil {
				err = fmt.Errorf("%s: %w", words[0], err)
			}
		}
		if first == nil {
			first = err
		}
	}
	return first
}

// settings returns the controls, under the preset, under the pairs. Mistakes have been
// reported already.
func (v *values) settings() *live.Settings {
	if s := &v.resolved; v.stale {
		*s, v.stale = live.Defaults(v.variant), false
		for i := range v.params {
			switch p := &v.params[i]; {
			case p.Role != Control:
			case !p.IsText():
				s.Set(p.ID, p.value(v.places[i]))
			case v.texts[i] != "":
				_ = s.Parse(p.ID, v.texts[i])
			}
		}
		s.Apply(v.preset)
		_ = applyPairs(s, v.pairs)
	}
	return &v.resolved
}
