//go:build plugin

package ffgl

import (
	"fmt"
	"math"
	"sync"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/host"
)

// bands is the length of the spectrum that we ask for. Each costs a call a frame.
const bands = 128

// A role is what a parameter is for.
type role uint8

const (
	isControl role = iota
	isPreset
	isAudio
	isAbout
	isManual
)

// A param is a control, or one of the few others described as if it were.
type param struct {
	live.Control
	role role
	text string // its first
}

// presetIndex puts Preset first, so that a host restores it before the controls.
const presetIndex = 0

// custom is the choice of Preset that is none of them.
const custom = 0

var presets = sync.OnceValue(live.Presets)

var paramLists = sync.OnceValue(func() [2][]param {
	return [...][]param{live.Source: listParams(live.Source), live.Over: listParams(live.Over)}
})

func listParams(v live.Variant) []param {
	names := []string{custom: "Custom"}
	for _, p := range presets() {
		names = append(names, p.Name)
	}
	list := []param{presetIndex: {role: isPreset, Control: live.Control{Name: "Preset", Kind: live.Choice, Choices: names, Max: float64(len(names) - 1)}}}
	for _, c := range live.Controls(v) {
		if c.ID == live.AudioBurst {
			list = append(list, param{role: isAudio, Control: live.Control{Name: "Audio", Group: c.Group, Max: 1}})
		}
		if c.ID == live.Sensitivity { // these two were once the last, and keep their places
			about := live.Control{Name: "About", Group: "About", Kind: live.Text}
			manual := live.Control{Name: "Manual", Group: "About", Kind: live.Button}
			list = append(list, param{about, isAbout, host.About(v)}, param{Control: manual, role: isManual})
		}
		list = append(list, param{Control: c})
	}
	return list
}

// paramAt returns nil for an index that has none.
func paramAt(list []param, index uint32) *param {
	if index >= uint32(len(list)) {
		return nil
	}
	return &list[index]
}

func (p *param) hostType() Mixed {
	if p.role == isAudio {
		return typeBuffer
	}
	return [...]Mixed{
		live.Slider: typeStandard, live.Whole: typeInteger, live.Choice: typeOption,
		live.Switch: typeBoolean, live.Button: typeEvent, live.Text: typeText,
	}[p.Kind]
}

func (p *param) hostRange() (least, most float32) {
	if p.Kind == live.Whole || p.Kind == live.Choice {
		return float32(p.Min), float32(p.Max)
	}
	return 0, 1
}

// toHost and fromHost convert real units, as hosts keep a slider from 0 to 1.
func (p *param) toHost(value float64) float32 {
	if p.Kind == live.Slider {
		value = p.ToSlider(value)
	}
	return float32(value)
}

func (p *param) fromHost(value float32) float64 {
	if p.Kind == live.Slider {
		return p.FromSlider(float64(value))
	}
	return p.Clamp(float64(value))
}

// elements is 1 for a plain parameter, as hosts are used to.
func (p *param) elements() uint32 {
	if p.role == isAudio {
		return bands
	}
	return uint32(max(len(p.Choices), 1))
}

var units = map[live.ID]string{
	live.Speed: "/s", live.RoundsPerBeat: "/beat", live.ReseedBars: " bars", live.Tempo: " bpm",
	live.AudioBurst: " rounds", live.CellSize: " rows", live.Trail: " steps",
}

// display writes a value in real units, in less than [shortText] bytes.
func (p *param) display(value float64) string {
	unit := units[p.ID]
	switch {
	case p.Kind == live.Button || p.role == isAudio:
		return ""
	case p.Kind == live.Choice || p.Kind == live.Switch:
		return fmt.Sprintf("%.*s", shortText-1, p.Format(value))
	case p.Kind == live.Slider && p.Max <= 1:
		return fmt.Sprintf("%.3g%%", math.Round(1000*value)/10)
	case value == 0 && unit != "" && p.ID != live.Speed:
		return "off"
	case value == 1 && p.ID == live.ReseedBars:
		return "1 bar"
	case value < 100:
		return fmt.Sprintf("%.3g%s", value, unit)
	}
	return fmt.Sprintf("%.0f%s", value, unit)
}
