package liveroom

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/formic-lab/formic/audio/spectra"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live/cue"
)

// The browser decodes a file to this, and the command reads the same samples.
const (
	tapeRate, tapeChannels = 44100, 2
	maxTape                = 10 * 60 * tapeRate * tapeChannels * 2 // bytes
)

// A tape is 16-bit samples, read as a [spectra.Source].
type tape struct {
	name           string
	rate, channels int
	data           []byte
	at             int
	meter          *meter
}

func (t *tape) Rate() int { return t.rate }

func (t *tape) bytesIn(d time.Duration) int {
	return int(math.Ceil(d.Seconds()*float64(t.rate))) * 2 * t.channels
}

func (t *tape) Read(samples []float64) (int, error) {
	if t.at+len(samples)*2*t.channels > len(t.data) {
		return 0, io.EOF
	}
	var peak float64
	for i := range samples {
		var sum float64
		for range t.channels {
			sum += float64(int16(binary.LittleEndian.Uint16(t.data[t.at:]))) / (1 << 15)
			t.at += 2
		}
		samples[i] = sum / float64(t.channels)
		peak = max(peak, math.Abs(samples[i]))
	}
	t.meter.hear(peak)
	return len(samples), nil
}

// input returns the sound as far as a time, as a WAV file.
func (t *tape) input(until time.Duration) stage.Input {
	return stage.Input{Name: "sound.wav", Write: func(w io.Writer) error {
		data := t.data[:min(len(t.data), t.bytesIn(max(until, livetool.Opening)+spectra.Window))]
		size, frame := uint32(len(data)), uint16(2*t.channels)
		for _, field := range []any{
			[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), uint16(1), uint16(t.channels),
			uint32(t.rate), uint32(t.rate) * uint32(frame), frame, uint16(16), []byte("data"), size, data,
		} {
			if err := binary.Write(w, binary.LittleEndian, field); err != nil {
				return err
			}
		}
		return nil
	}}
}

// takeSound takes a file in parts, each with "offset length name", in bytes.
func (r *room) takeSound(value string, data []byte) error {
	var offset, length int
	fields := strings.SplitN(value, " ", 3)
	if _, err := fmt.Sscan(value, &offset, &length); err != nil || len(fields) < 3 || length <= 0 || length%(2*tapeChannels) != 0 {
		return errors.New("the sound has no samples: choose a file with sound in it")
	} else if length > maxTape {
		return errors.New("the sound is over 10 minutes long: play it into the microphone, or use the command line")
	}
	if offset == 0 {
		r.loading = &tape{name: words.Clip(fields[2], 200), rate: tapeRate, channels: tapeChannels, data: make([]byte, 0, length), meter: &r.meter}
	}
	t := r.loading
	if t == nil || offset != len(t.data) || offset+len(data) > cap(t.data) {
		r.loading = nil
		return errors.New("part of the sound was lost: choose it again")
	}
	if t.data = append(t.data, data...); len(t.data) == length {
		r.useSound(t)
	}
	return nil
}

// useSound begins a take with a file, or with nil ends the file or the microphone.
func (r *room) useSound(t *tape) {
	was := r.sound
	if r.sound, r.loading, r.mic, r.meter = t, nil, nil, (meter{}); t != was {
		r.restart()
	}
}

// followSound takes "take seconds", and keeps the clock with what is being heard.
func (r *room) followSound(value string) {
	var take int
	var seconds float64
	if _, err := fmt.Sscan(value, &take, &seconds); err != nil || take != r.takes || r.sound == nil || !r.playing || !(seconds >= 0 && seconds < 3600) {
		return
	}
	// A browser's clock for media is coarse, so small differences are eased away.
	lag := time.Duration(seconds*float64(time.Second)) - r.goal
	if lag.Abs() < 200*time.Millisecond {
		lag /= 4
	}
	r.goal += lag
}

// A microphone keeps only the samples that have not yet been listened to.
type microphone struct {
	tape
	listener *livetool.Listener
}

// listen takes samples in one channel, at the rate in value. Onsets become cues.
func (r *room) listen(value string, data []byte) error {
	rate, err := strconv.Atoi(value)
	if err != nil || rate < 8000 || rate > 384_000 || len(data) > 2*rate || len(data)%2 != 0 {
		return errors.New("the microphone's samples cannot be read: start it again")
	}
	if r.mic == nil || r.mic.rate != rate {
		r.useSound(nil)
		r.mic = &microphone{tape: tape{rate: rate, channels: 1, meter: &r.meter}}
		r.mic.listener = livetool.Listen(r.mic)
	}
	m := r.mic
	m.data, m.at = append(m.data[:copy(m.data, m.data[m.at:])], data...), 0
	for {
		wanted := spectra.Hop
		if r.meter.hops == 0 {
			wanted = spectra.Window
		}
		if len(m.data)-m.at < m.bytesIn(wanted) {
			return nil
		}
		onset, _ := m.listener.Hear() // the samples are there
		if !onset {
			continue
		}
		r.meter.strike()
		if s := r.settings(); r.playing && s.Listens() {
			r.play(s, cue.Onset())
		}
	}
}

// A meter is the last few seconds of a sound, for the page to draw.
type meter struct {
	Levels [meterBars]int  `json:"levels"` // from 0 to 100, the latest last
	Struck [meterBars]bool `json:"struck"`
	hops   int
	onsets int64
}

const meterBars, hopsInBar = 72, 5

func (m *meter) hear(peak float64) {
	if m.hops%hopsInBar == 0 {
		copy(m.Levels[:], m.Levels[1:])
		copy(m.Struck[:], m.Struck[1:])
		m.Levels[meterBars-1], m.Struck[meterBars-1] = 0, false
	}
	m.hops++
	m.Levels[meterBars-1] = max(m.Levels[meterBars-1], int(100*math.Sqrt(peak)))
}

func (m *meter) strike() { m.Struck[meterBars-1], m.onsets = true, m.onsets+1 }
