package liveroom

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

const (
	maxMappings  = 128
	presetPrefix = "preset-"
)

// The kinds of MIDI message, as the high half of a status byte.
const (
	pad   = 0x90
	knob  = 0xB0
	wheel = 0xE0
)

var kindKeys = map[byte]string{pad: "note", knob: "cc", wheel: "bend"}

// A source is one pad, knob or wheel: a status byte, and a number.
type source struct{ status, number byte }

func (s source) kind() byte { return s.status & 0xF0 }

// String gives the kind, the number and the channel, as in cc21.1.
func (s source) String() string {
	return fmt.Sprintf("%s%d.%d", kindKeys[s.kind()], s.number, s.status&15+1)
}

func (s source) label() string {
	name := map[byte]string{pad: fmt.Sprint("note ", s.number), knob: fmt.Sprint("CC ", s.number), wheel: "bend"}[s.kind()]
	return fmt.Sprintf("%s, ch. %d", name, s.status&15+1)
}

type mapping struct {
	source
	target string
	high   bool // a knob is past its middle
}

// mappings say what each source plays.
type mappings struct {
	list      []mapping
	learning  string // the target that awaits a source
	connected bool
	devices   string
}

// targets are what can be mapped.
var targets = sync.OnceValue(func() (all []stage.Choice) {
	add := func(target, label string) { all = append(all, stage.Choice{Value: target, Label: label}) }
	over := live.Defaults(live.Over)
	for _, row := range livetool.Rows(&over).Without("typed-rule") {
		add(row.Name, row.Label)
	}
	add("play", "Play and pause")
	add("tap", "Tap tempo")
	add("onset", "Beat")
	for _, c := range cards() {
		add(presetPrefix+c.key, "Preset: "+c.name)
	}
	return all
})

// targetLabel returns "" for what is no target.
func targetLabel(target string) string {
	if i := slices.IndexFunc(targets(), func(c stage.Choice) bool { return c.Value == target }); i >= 0 {
		return targets()[i].Label
	}
	return ""
}

func (m *mappings) String() string {
	parts := make([]string, len(m.list))
	for i, one := range m.list {
		parts[i] = one.String() + ":" + one.target
	}
	return strings.Join(parts, ",")
}

var mappingForm = lazy.Compile(`^(note|cc|bend)(\d{1,3})\.([1-9]|1[0-6]):(.+)$`)

// parse reads what String writes.
func (m *mappings) parse(text string) error {
	var read mappings
	for part := range strings.SplitSeq(text, ",") {
		fields := mappingForm().FindStringSubmatch(part)
		if fields == nil || targetLabel(fields[4]) == "" {
			return fmt.Errorf("%.40q is no mapping: write one as cc21.1:speed or note36.10:reseed", part)
		}
		number, _ := strconv.Atoi(fields[2])
		channel, _ := strconv.Atoi(fields[3])
		kind := map[string]byte{"note": pad, "cc": knob, "bend": wheel}[fields[1]]
		if number > 127 || kind == wheel && number != 0 {
			return fmt.Errorf("%.40q is no mapping: notes and CCs go up to 127, and a bend is 0", part)
		}
		if err := read.add(source{kind | byte(channel-1), byte(number)}, fields[4]); err != nil {
			return err
		}
	}
	m.list = read.list
	return nil
}

// add maps a source, in place of anything that it played before.
func (m *mappings) add(s source, target string) error {
	m.forget(s.button())
	if len(m.list) == maxMappings {
		return fmt.Errorf("there can be %d mappings: remove one", maxMappings)
	}
	m.list = append(m.list, mapping{source: s, target: target})
	return nil
}

// button names the one that forgets the source, in a way that a selector can hold.
func (s source) button() string { return "forget-" + strings.ReplaceAll(s.String(), ".", "-") }

// forget removes the mapping whose button that is, and reports whether there was one.
func (m *mappings) forget(button string) bool {
	n := len(m.list)
	m.list = slices.DeleteFunc(m.list, func(one mapping) bool { return button == one.button() })
	return len(m.list) < n
}

func (m *mappings) learn(target string) error {
	if target != "" && targetLabel(target) == "" {
		return errors.New("choose a control from the list")
	}
	m.learning = target
	return nil
}

// connect takes the names of the devices, a line each.
func (m *mappings) connect(names string) {
	m.connected = true
	m.devices = words.Clip(strings.ReplaceAll(names, "\n", ", "), 200)
}

// hearMIDI takes messages of three bytes each.
func (r *room) hearMIDI(messages []byte) (err error) {
	m := &r.midi
	for ; len(messages) >= 3; messages = messages[3:] {
		from, level := source{messages[0], messages[1] & 127}, float64(messages[2]&127)/127
		if from.kind() == wheel {
			from.number, level = 0, float64(int(messages[2]&127)<<7|int(messages[1]&127))/(1<<14-1)
		} else if kindKeys[from.kind()] == "" || from.kind() == pad && level == 0 {
			continue // such as a pad that is let go
		}
		if m.learning != "" {
			err = m.add(from, m.learning)
			m.learning = ""
			m.list[len(m.list)-1].high = level >= 0.5
		} else if i := slices.IndexFunc(m.list, func(one mapping) bool { return one.source == from }); i >= 0 {
			r.playMapping(&m.list[i], level)
		}
	}
	return err
}

// playMapping acts on a message. A knob sets its control, or presses it on passing the middle;
// a pad presses, flips or steps it, or sets a slider by how hard it is hit.
func (r *room) playMapping(m *mapping, level float64) {
	pressed := m.kind() == pad || level >= 0.5 && !m.high
	m.high = level >= 0.5
	id, err := live.Find(m.target)
	c := id.Control(r.start.Variant())
	switch key, isPreset := strings.CutPrefix(m.target, presetPrefix); {
	case isPreset && pressed:
		_ = r.choose(key) // targets are checked when they are mapped
	case err != nil || c.Kind == live.Button:
		if pressed {
			_ = r.press(m.target)
		}
	case c.Kind != live.Choice && c.Kind != live.Switch:
		r.turn(c, valueAt(c, level))
	case m.kind() == pad:
		r.nudge(id, 1)
	default:
		r.turn(c, math.Floor(level*(c.Max+1)))
	}
}

func (m *mappings) controls() []stage.Control {
	first := stage.NewButton("connect", "Connect MIDI", "knob", "")
	first.Hint = "Play any control from a knob or a pad. Mappings are kept in the link."
	if m.connected {
		first = stage.Select.Of("learn", "Map a knob or pad to", m.learning)
		first.Choices = append([]stage.Choice{{Label: "Choose a control…"}}, targets()...)
		first.Hint = "Listening to " + m.devices + "."
		if m.devices == "" {
			first.Hint = "No device is plugged in."
		} else if m.learning != "" {
			first.Hint = "Now turn the knob, or hit the pad."
		}
	}
	controls := []stage.Control{first}
	for _, one := range m.list {
		forget := stage.NewButton(one.button(), targetLabel(one.target)+" · "+one.label(), "clear", "")
		controls = append(controls, forget.Hinted("Remove this mapping"))
	}
	return controls
}
