//go:build plugin

package ofx

import (
	"strings"
	"sync"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/host"
)

// An instance is one use of a plugin. Only its renderer and its typed texts ever change.
type instance struct {
	variant        live.Variant
	defaults       live.Settings
	source, output clip
	controls       []boundControl

	preset, startFrame, seedFrame, mix, pattern knob

	mu       sync.Mutex // for hosts that send more threads than we asked for
	renderer renderer
}

type boundControl struct {
	id    live.ID
	kind  string
	knob  knob
	typed typedText // under the instance's lock
}

func newInstance(v live.Variant, e effect) *instance {
	set := e.params()
	none := knob{e.s.object(0)}
	in := &instance{
		variant: v, defaults: live.Defaults(v), source: e.clip(sourceClip), output: e.clip(outputClip),
		preset: set.find(scriptName(presetParam().Name)), startFrame: set.find(scriptName(startFrame.Name)), seedFrame: none, mix: none,
	}
	if v == live.Over {
		in.seedFrame = set.find(scriptName(seedFrame.Name))
	}
	for _, c := range controls(v) {
		k := set.find(scriptName(c.Name))
		in.controls = append(in.controls, boundControl{id: c.ID, kind: kindOf(&c), knob: k})
		switch c.ID {
		case live.Mix:
			in.mix = k
		case live.Pattern:
			in.pattern = k
		}
	}
	return in
}

// read sets the renderer's settings to the parameters at a time.
func (in *instance) read(time float64) {
	s := &in.renderer.settings
	*s = in.defaults
	for i := range in.controls {
		switch c := &in.controls[i]; c.kind {
		case kindString:
			s.SetText(c.id, c.typed.follow(c.id, c.knob.text(time)))
		case kindDouble:
			s.Set(c.id, c.knob.double(time, s.Get(c.id)))
		default:
			s.Set(c.id, float64(c.knob.whole(time, int(s.Get(c.id)))))
		}
	}
}

// A typedText checks a control's text when it changes.
type typedText struct{ text, good string }

// follow returns "" for a mistake, so that Rule or Palette applies. Keeping the last good text
// would make a frame depend on those before it.
func (t *typedText) follow(id live.ID, text string) string {
	if text != t.text {
		trial := live.Defaults(live.Source)
		t.text = strings.Clone(text)
		if err := trial.Parse(id, t.text); err != nil {
			host.Logf("OpenFX: %s %.200q: %v", id.Control(live.Source).Name, t.text, err)
		}
		t.good = trial.Text(id)
	}
	return t.good
}

// changed writes a preset that the user has chosen into the other parameters. It takes
// no lock, since the host calls back for each of them.
func (in *instance) changed(c call) Status {
	if c.in.text("OfxPropName") != "preset" || c.in.text("OfxPropChangeReason") != "OfxChangeUserEdited" {
		return byDefault
	}
	presets, chosen := live.Presets(), in.preset.whole(c.time(), 0)-1
	if chosen < 0 || chosen >= len(presets) {
		return byDefault
	}
	s := in.defaults
	s.Apply(presets[chosen])
	c.effect.params().edit(presets[chosen].Name, func() {
		for i := range in.controls {
			switch c := &in.controls[i]; c.kind {
			case kindString:
				c.knob.setText(s.Text(c.id))
			case kindDouble:
				c.knob.setDouble(s.Get(c.id))
			default:
				c.knob.setInt(int(s.Get(c.id)))
			}
		}
	})
	return done
}

func (in *instance) purge(call) Status {
	// A host that is short of memory may ask from inside a render's call for an image.
	if in.mu.TryLock() {
		defer in.mu.Unlock()
		in.renderer = renderer{}
	}
	return done
}
