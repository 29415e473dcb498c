//go:build plugin && linux

package hosttest

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"testing"
)

// A composition is a host's copy of the parameters: numbers, and the one text.
type composition map[string]any

func (p *plugin) fetch(name string) any {
	if name == "Typed Rule" {
		return p.text(p.call(ffGet, p.index(name)))
	}
	return p.value(name)
}

func (p *plugin) composition() composition {
	c := composition{}
	for _, name := range p.names[:p.index("About")] {
		c[name] = p.fetch(name)
	}
	return c
}

// follow asks what has changed, in batches of two.
func (p *plugin) follow(c composition) {
	for {
		var count uint32
		var events [2][2]uint64
		list := p.put([2]uint64{})
		p.do(ffEvents, list)
		if p.get(list, &count); count == 0 {
			return
		}
		at := p.put(events)
		list = p.put(uint64(len(events)), at)
		p.do(ffEvents, list)
		p.get(list, &count)
		p.get(at, &events)
		for _, e := range events[:count] {
			if name := p.names[uint32(e[0])]; e[1] == 4 {
				c[name] = p.fetch(name)
			}
		}
	}
}

func (p *plugin) restore(c composition, backwards bool) *plugin {
	names := slices.Clone(p.names)
	if backwards {
		slices.Reverse(names)
	}
	for _, name := range names {
		switch value := c[name].(type) {
		case string:
			p.write(name, value)
		case float64:
			p.set(name, value)
		}
	}
	return p
}

func (p *plugin) displays(when string, want map[string]string) {
	p.t.Helper()
	for name, text := range want {
		if got := p.display(name); got != text {
			p.t.Errorf("%s: %s is %q, not %q", when, name, got, text)
		}
	}
}

func TestPresetsMoveTheHostsSliders(t *testing.T) {
	h := startBareHost(t)
	p := h.open(over, 16, 9)
	c := p.composition()
	for _, preset := range []struct {
		name string
		want map[string]string
	}{
		{"Highway on cue", map[string]string{"Speed": "1000/s", "Trail": "300 steps"}},
		{"Flick on the beat", map[string]string{"Speed": "0/s", "Audio Burst": "1000 rounds", "Audio Reverse": "on", "Trail": "3000 steps"}},
		{"Ember spiral", map[string]string{"Typed Rule": "fibonacci", "Audio Reverse": "off"}},
		{"Logo nibble", map[string]string{"Backdrop": "0%", "Clip Colour": "100%", "Speed": "500/s", "Trail": "10000 steps", "Typed Rule": ""}},
		{"Big square", map[string]string{"Rule": "LRRRRRLLR", "Cell Size": "377 rows", "Speed": "10000/s"}},
	} {
		c["Preset"] = p.pick("Preset", preset.name).value("Preset")
		p.follow(c)
		if p.displays(preset.name, preset.want); !maps.Equal(c, p.composition()) {
			t.Errorf("%s: the host has %v, and the plugin %v", preset.name, c, p.composition())
		}
		sliders := maps.Clone(c)
		delete(sliders, "Preset")
		h.open(over, 16, 9).restore(sliders, false).displays(preset.name+", from the sliders alone", preset.want)
		if again := h.open(over, 16, 9).restore(c, true); again.value("Preset") != c["Preset"] {
			t.Errorf("%s is loaded as %s", preset.name, again.display("Preset"))
		}
	}
}

func TestLoadingKeepsTweaks(t *testing.T) {
	h := startBareHost(t)
	for _, follows := range []bool{true, false} {
		p := h.open(source, 16, 9)
		c := p.composition()
		firstRows, want := c["Cell Size"].(float64), map[string]string{"Rule": "LRRRRRLLR", "Speed": "1000/s", "Gap": "50%", "Cell Size": "377 rows"}
		move := func(name string, value float64) {
			if c[name] = value; follows {
				defer p.follow(c)
			}
			p.set(name, value)
		}
		move("Preset", 4)
		move("Speed", 0.5)
		move("Gap", 1)
		if follows { // even back to a default
			move("Cell Size", firstRows)
			want["Cell Size"] = "120 rows"
		}
		p.restore(c, false).displays("when the host sends everything again", want)
		for _, backwards := range []bool{false, true} {
			h.open(source, 16, 9).restore(c, backwards).displays("after loading", want)
		}
	}
}

func TestAPresetIsPlayed(t *testing.T) {
	p := startHost(t).plain(source)
	p.size = image.Pt(377, 377)
	p.frame(0)
	p.pick("Preset", "Big square").composition() // a host may just read everything
	p.set("Gap", 0).set("Trail", 0).pick("Palette", "Spectrum").run(2, 2)
	p.shows(newWorldOf(377, 377, "LRRRRRLLR", 1).walk(20_000), "after 2 s")
}

// rounded returns the composition as a host keeps it that has so many steps to a slider.
func (c composition) rounded(steps float64) composition {
	kept := maps.Clone(c)
	for name, value := range c {
		if number, ok := value.(float64); ok {
			kept[name] = math.Round(number*steps) / steps
		}
	}
	return kept
}

// shown returns what the host displays for each control.
func (p *plugin) shown() map[string]string {
	all := map[string]string{}
	for _, name := range p.names[:p.index("About")] {
		all[name] = p.display(name)
	}
	return all
}

func TestAPresetOutlastsTheHostsEcho(t *testing.T) {
	h := startBareHost(t)
	// Each kind of host does this after a preset is chosen, with its copy of the values.
	hosts := map[string]func(*plugin, composition){
		"reads nothing":      func(*plugin, composition) {},
		"reads every value":  func(p *plugin, _ composition) { p.composition() },
		"ignores the events": func(p *plugin, _ composition) { p.follow(composition{}) },
		"follows the events": (*plugin).follow,
	}
	for _, preset := range []string{"Big square", "Ember spiral", "Flick on the beat"} {
		want := h.open(source, 16, 9).pick("Preset", preset).shown()
		for kind, look := range hosts {
			for i, steps := range []float64{1e3, 1e3, 1e6, 1e6} {
				when, backwards := fmt.Sprintf("%s, in a host that %s (%d)", preset, kind, i), i%2 == 1
				p := h.open(source, 16, 9)
				c := p.composition()
				c["Preset"] = p.pick("Preset", preset).value("Preset")
				for range 2 {
					look(p, c)
					p.restore(c.rounded(steps), backwards)
				}
				p.displays(when, want)
				h.open(source, 16, 9).restore(c.rounded(steps), backwards).displays(when+", loaded", want)

				c["Gap"] = 1.0
				for range 2 {
					p.restore(c.rounded(steps), backwards)
					look(p, c)
				}
				tweaked := maps.Clone(want)
				tweaked["Preset"], tweaked["Gap"] = "Custom", "50%"
				p.displays(when+", tweaked", tweaked)
			}
		}
	}
}

func TestAPresetOutlastsAHostThatCorrectsWhatItReads(t *testing.T) {
	h := startBareHost(t)
	for _, preset := range h.open(source, 16, 9).options("Preset")[1:] {
		p := h.open(source, 16, 9)
		c := p.composition()
		c["Preset"] = p.pick("Preset", preset).value("Preset")
		want := p.shown()
		for range 2 {
			for _, name := range p.names[:p.index("About")] {
				if p.fetch(name) != c[name] {
					p.restore(composition{name: c[name]}, false)
				}
			}
			p.follow(composition{})
		}
		p.displays(preset, want)
	}
}

func TestAMoveBackIsNoEcho(t *testing.T) {
	h := startBareHost(t)
	for preset, name := range map[string]string{
		"Big square": "Rule", "Swarm": "Speed", "Ember spiral": "Typed Rule", "Flick on the beat": "Audio Reverse",
	} {
		for _, echoes := range []bool{false, true} {
			p := h.open(source, 16, 9)
			first, defaults, c := p.composition(), p.shown(), p.composition()
			send := func(name string, value any) {
				c[name] = value
				p.restore(composition{name: value}, false).follow(c)
				if echoes {
					p.restore(c.rounded(1e3), false).follow(c)
				}
			}
			number := float64(slices.Index(p.options("Preset"), preset))
			send("Preset", number)
			chosen := p.shown()
			send(name, first[name])
			p.displays(name+" moved back", map[string]string{"Preset": "Custom", name: defaults[name]})
			send("Preset", number)
			p.displays(preset+" chosen again", chosen)
			p.restore(first, false).displays("everything reset after "+preset, defaults)
		}
	}
}

func TestASlowFadeIsAMove(t *testing.T) {
	p := startBareHost(t).open(over, 16, 9).pick("Preset", "Big square")
	for i := range 11 {
		p.set("Mix", 1-0.0003*float64(i))
	}
	p.displays("after the fade", map[string]string{"Preset": "Custom", "Mix": "99.7%", "Speed": "10000/s"})
}
