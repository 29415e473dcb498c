//go:build plugin

package ffgl

import (
	"math"

	"github.com/formic-lab/formic/live"
)

// A panel keeps the instrument's settings and the host's sliders in step.
//
// A preset moves many controls at once. Some hosts ask what has moved and follow it,
// some ask and keep their old values, and others never ask. Any may round its values,
// and send them all again, each frame or on loading, in any order. These rules serve
// them all:
//
//   - Writing a value that we gave the host, rounded or not, changes nothing.
//   - Writing what the host sent before we gave it another value is either an echo or
//     a move back. See [panel.echoing].
//   - A preset spares the controls that the host has moved since it last drew or
//     asked for changes, since those are being restored along with it.
//   - Moving a control turns Preset to Custom, so a host that follows changes never
//     saves a preset together with tweaks.
type panel struct {
	params     []param
	instrument *live.Instrument
	preset     int
	knobs      []knob
	texts      []textKnob // for each parameter
	choseNone  bool       // the host has chosen Custom, lately
}

type textKnob struct {
	hosts string // as the host should have it
	sent  string // and as it last sent it
}

type knob struct {
	place    float32 // where it is
	hosts    float32 // where the host should have it
	sent     float32 // where the host last had it
	byHand   bool    // the place is the host's own, so even the least change counts
	moved    bool    // by the host, lately
	repeated bool    // the host has lately sent what it should have
	doubted  bool    // it has lately sent what it had before, which may be a move back
	untold   bool    // we have moved it
}

// near reports whether two places differ by no more than a host's rounding.
func near(a, b float32) bool { return max(a-b, b-a) < 0.00101 }

func newPanel(v live.Variant) panel {
	pn := panel{params: paramLists()[v], instrument: live.New(v)}
	pn.texts = make([]textKnob, len(pn.params))
	for _, p := range pn.params {
		place := p.toHost(p.Default)
		pn.knobs = append(pn.knobs, knob{place: place, hosts: place, sent: place})
	}
	return pn
}

// value is in real units.
func (pn *panel) value(index uint32) float64 {
	if p := &pn.params[index]; p.role == isControl {
		return pn.instrument.Settings.Get(p.ID)
	}
	return float64(pn.knobs[index].place)
}

func (pn *panel) text(index uint32) string {
	if p := &pn.params[index]; p.role != isControl {
		return p.text
	}
	return pn.instrument.Settings.Text(pn.params[index].ID)
}

// set takes a number from the host.
func (pn *panel) set(index uint32, place float32) {
	p, k := &pn.params[index], &pn.knobs[index]
	least, most := p.hostRange()
	place = min(max(place, least), most)
	if math.IsNaN(float64(place)) || p.role == isAudio {
		return
	}
	if p.role == isPreset && place == custom && k.sent != custom {
		pn.choseNone = true
	}
	switch {
	case k.byHand && place != k.place:
		pn.move(index, place)
	case near(place, k.place):
		k.hosts, k.sent, k.repeated, k.doubted = k.place, k.place, true, false
	case near(place, k.hosts):
		k.sent, k.repeated, k.doubted = k.hosts, true, false
	case near(place, k.sent):
		k.doubted = true
	default:
		pn.move(index, place)
	}
}

func (pn *panel) move(index uint32, place float32) {
	p := &pn.params[index]
	pn.knobs[index] = knob{place: place, hosts: place, sent: place, byHand: true, moved: true}
	switch value := p.fromHost(place); {
	case value == pn.value(index) && p.role == isControl:
	case p.role == isControl:
		pn.instrument.Settings.Set(p.ID, value)
		pn.tweaked()
	case int(value) != pn.preset:
		pn.choose(int(value))
	}
}

func (pn *panel) setText(index uint32, text []byte) {
	switch k, t := &pn.knobs[index], &pn.texts[index]; {
	case pn.params[index].role != isControl:
	case string(text) == t.hosts:
		t.sent, k.repeated, k.doubted = t.hosts, true, false
	case string(text) == t.sent:
		k.doubted = true
	default:
		pn.moveText(index, string(text))
	}
}

func (pn *panel) moveText(index uint32, text string) {
	pn.texts[index], pn.knobs[index] = textKnob{text, text}, knob{moved: true}
	if pn.text(index) != text {
		pn.instrument.Settings.SetText(pn.params[index].ID, text)
		pn.tweaked()
	}
}

func (pn *panel) tweaked() {
	if k := &pn.knobs[presetIndex]; pn.preset != custom {
		pn.preset, k.place, k.byHand, k.untold = custom, custom, false, true
	}
}

// choose lays a preset over the defaults, so it looks the same whatever came before.
func (pn *panel) choose(preset int) {
	if pn.preset = preset; preset == custom {
		return
	}
	pn.choseNone = false
	s := &pn.instrument.Settings
	wanted := live.Defaults(s.Variant())
	wanted.Apply(presets()[preset-1])
	for i := range pn.params {
		p, k := &pn.params[i], &pn.knobs[i]
		k.byHand, k.repeated, k.doubted = false, false, false
		if p.role != isControl {
			continue
		}
		switch value := wanted.Get(p.ID); {
		case s.Get(p.ID) == value && (p.Kind != live.Text || s.Text(p.ID) == wanted.Text(p.ID)):
		case k.moved && (p.Kind == live.Text || !near(k.place, p.toHost(value))):
			pn.tweaked()
		case p.Kind == live.Text:
			s.SetText(p.ID, wanted.Text(p.ID))
			k.untold = true
		default:
			s.Set(p.ID, value)
			k.place, k.untold = p.toHost(value), true
		}
	}
}

// echoing reports whether the doubted values are the host's echo. A hand sends only what
// it moves. An echo comes with values that change nothing, or undoes all that we moved;
// but a host that does so as it chooses Custom is resetting the controls.
func (pn *panel) echoing() bool {
	repeats, doubts, spared := 0, 0, 0
	for i, k := range pn.knobs {
		p := &pn.params[i]
		switch {
		case k.doubted:
			doubts++
		case k.repeated:
			repeats++
		case !near(k.sent, k.place), p.role == isControl && p.Kind == live.Text && pn.texts[i].sent != pn.text(uint32(i)):
			spared++
		}
	}
	return !pn.choseNone && (repeats > 0 || doubts > 1 && spared == 0)
}

// judge takes each doubted value for a move back, or for an echo.
func (pn *panel) judge() {
	echo := pn.echoing()
	for i := range pn.knobs {
		switch k := &pn.knobs[i]; {
		case !k.doubted:
		case echo:
			k.doubted, k.repeated = false, true
		case pn.params[i].Kind == live.Text:
			pn.moveText(uint32(i), pn.texts[i].sent)
		default:
			pn.move(uint32(i), k.sent)
		}
	}
}

// settle notes that the host has finished a batch of writes.
func (pn *panel) settle() {
	pn.judge()
	pn.choseNone = false
	for i := range pn.knobs {
		pn.knobs[i].moved, pn.knobs[i].repeated = false, false
	}
}

// told notes that the host now has a parameter's value.
func (pn *panel) told(index uint32) {
	pn.knobs[index].hosts = pn.knobs[index].place
	if p := &pn.params[index]; p.role == isControl && p.Kind == live.Text {
		pn.texts[index].hosts = pn.text(index)
	}
}

// tell fills events with changes that the host has not had, and returns their number.
// Given nil, it only counts them.
func (pn *panel) tell(events []event) (n uint32) {
	pn.settle()
	for i := range pn.knobs {
		k := &pn.knobs[i]
		if !k.untold || events != nil && int(n) == len(events) {
			continue
		}
		if events != nil {
			events[n], k.untold = event{uint32(i), valueChanged}, false
			pn.told(uint32(i))
		}
		n++
	}
	return n
}
