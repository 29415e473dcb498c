// Package midi writes pieces as Standard MIDI Files, for General MIDI instruments.
package midi

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/music"
)

// TicksPerBeat is the file's resolution.
const TicksPerBeat = 480

const (
	ticksPerStep = TicksPerBeat / music.StepsPerBeat
	drumChannel  = 9

	noteOff, noteOn, control, program = 0x80, 0x90, 0xb0, 0xc0

	metaName, metaInstrument          = 0x03, 0x04
	metaMarker, metaEnd               = 0x06, 0x2f
	metaTempo, metaMetre, metaKey     = 0x51, 0x58, 0x59
	controlPan, panCentre, maxChannel = 10, 64, 15
)

// Write writes a file of format 1. Its first track has the title, tempo, metre and
// key, and a named track follows for each voice that is not silent.
func Write(w io.Writer, p *music.Piece) error {
	if err := check(p); err != nil {
		return err
	}
	var heard []int
	for i, v := range p.Voices {
		if v.Instrument != music.Silence {
			heard = append(heard, i)
		}
	}
	file := []byte("MThd\x00\x00\x00\x06\x00\x01")
	file = binary.BigEndian.AppendUint16(file, uint16(1+len(heard)))
	file = binary.BigEndian.AppendUint16(file, TicksPerBeat)
	end := max(p.Steps*ticksPerStep, int(math.Round(p.Duration.Minutes()*p.BPM()*TicksPerBeat)))
	file = conductor(p).appendTo(file, end)
	for _, i := range heard {
		file = part(p, i).appendTo(file, end)
	}
	_, err := w.Write(file)
	return err
}

func check(p *music.Piece) error {
	if !(p.BPM() >= music.MinTempo && p.BPM() <= music.MaxTempo) ||
		p.Steps < 0 || p.Bars() > music.MaxBars || p.Duration.Seconds() > p.Seconds(p.Steps+1) {
		return errors.New("the piece's tempo or length is out of range")
	} else if len(p.Voices) > maxChannel {
		return fmt.Errorf("MIDI has channels for %d voices, not %d", maxChannel, len(p.Voices))
	}
	for _, n := range p.Notes {
		if n.Voice < 0 || n.Voice >= len(p.Voices) || n.Start < 0 || n.Length < 1 || n.End() > p.Steps ||
			n.Pitch < 0 || n.Pitch > 127 || n.Velocity < 1 || n.Velocity > 127 {
			return fmt.Errorf("the note %+v is out of range", n)
		}
	}
	return nil
}

type event struct {
	step  int
	bytes []byte
}

// A track's events keep their order within a step.
type track []event

func meta(step int, kind byte, data ...byte) event {
	return event{step, append(appendNumber([]byte{0xff, kind}, len(data)), data...)}
}

func conductor(p *music.Piece) track {
	micros := int(math.Round(60e6 / p.BPM()))
	sharps, minor := p.Scale.Signature()
	key := []byte{byte(sharps), 0}
	if minor {
		key[1] = 1
	}
	t := track{
		meta(0, metaName, []byte(p.Title)...),
		meta(0, metaMetre, signature(p.Metre)...),
		meta(0, metaKey, key...),
		meta(0, metaTempo, byte(micros>>16), byte(micros>>8), byte(micros)),
	}
	for _, s := range p.Sections {
		t = append(t, meta(s.Start, metaMarker, []byte(s.Name)...))
	}
	for _, step := range p.Reseeds {
		t = append(t, meta(step, metaMarker, []byte("Reseeded")...))
	}
	return t
}

// signature has a metronome click on each beat, or on each three in a metre such as 6/8.
func signature(m music.Metre) []byte {
	const clocksPerStep, thirtySecondsPerQuarter = 6, 8
	beats, unit := m.Signature()
	click := clocksPerStep * m.BeatSteps()
	if unit == 8 && beats%3 == 0 {
		click *= 3
	}
	return []byte{byte(beats), byte(bits.TrailingZeros(uint(unit))), byte(click), thirtySecondsPerQuarter}
}

func part(p *music.Piece, voice int) track {
	v, channel := p.Voices[voice], byte(voice)
	if v.Role == music.Drums {
		channel = drumChannel
	} else if channel >= drumChannel {
		channel++
	}
	pan := panCentre + map[music.Role]int{music.Melody: 14, music.Chords: -18}[v.Role]
	t := track{
		meta(0, metaName, []byte(v.Name)...),
		{0, []byte{program | channel, byte(v.Program) & 0x7f}},
		{0, []byte{control | channel, controlPan, byte(pan)}},
	}
	if v.Instrument != "" {
		t = append(t, meta(0, metaInstrument, []byte(v.Instrument)...))
	}
	// Notes come in order, so one's end is listed before the next start of its pitch.
	for _, n := range p.Notes {
		if n.Voice == voice {
			t = append(t,
				event{n.Start, []byte{noteOn | channel, byte(n.Pitch), byte(n.Velocity)}},
				event{n.End(), []byte{noteOff | channel, byte(n.Pitch), 64}})
		}
	}
	return t
}

// appendTo writes the track, which ends at a tick.
func (t track) appendTo(file []byte, end int) []byte {
	slices.SortStableFunc(t, func(a, b event) int { return cmp.Compare(a.step, b.step) })
	var body []byte
	now := 0
	for _, e := range t {
		body = append(appendNumber(body, (e.step-now)*ticksPerStep), e.bytes...)
		now = e.step
	}
	body = append(appendNumber(body, end-now*ticksPerStep), 0xff, metaEnd, 0)
	return append(binary.BigEndian.AppendUint32(append(file, "MTrk"...), uint32(len(body))), body...)
}

// appendNumber writes seven bits a byte, high bits first.
func appendNumber(b []byte, n int) []byte {
	for shift := 21; shift > 0; shift -= 7 {
		if n>>shift != 0 {
			b = append(b, byte(n>>shift)|0x80)
		}
	}
	return append(b, byte(n)&0x7f)
}
