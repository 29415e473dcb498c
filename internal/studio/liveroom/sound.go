package liveroom

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/formic-lab/formic/audio/spectra"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
)

// The browser decodes a file to this, and the command reads the same samples.
const (
	soundRate, soundChannels = 44100, 2
	maxSound                 = 10 * 60 * soundRate * soundChannels * 2 // bytes
)

// A recording is 16-bit samples, read as a [spectra.Source].
type recording struct {
	id, name       string
	ready          bool // all its samples have come
	rate, channels int
	data           []byte
	at             int
	meter          *meter
}

func (s *recording) Rate() int { return s.rate }

func (s *recording) bytesIn(d time.Duration) int {
	return int(math.Ceil(d.Seconds()*float64(s.rate))) * 2 * s.channels
}

func (s *recording) Read(samples []float64) (int, error) {
	if s.at+len(samples)*2*s.channels > len(s.data) {
		return 0, io.EOF
	}
	var peak float64
	for i := range samples {
		var sum float64
		for range s.channels {
			sum += float64(int16(binary.LittleEndian.Uint16(s.data[s.at:]))) / (1 << 15)
			s.at += 2
		}
		samples[i] = sum / float64(s.channels)
		peak = max(peak, math.Abs(samples[i]))
	}
	s.meter.hear(peak)
	return len(samples), nil
}

// input returns the sound as far as a time, as a WAV file.
func (s *recording) input(until time.Duration) stage.Input {
	return stage.Input{Name: "sound.wav", Write: func(w io.Writer) error {
		data := s.data[:min(len(s.data), s.bytesIn(max(until, livetool.Opening)+spectra.Window))]
		size, frame := uint32(len(data)), uint16(2*s.channels)
		for _, field := range []any{
			[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), uint16(1), uint16(s.channels),
			uint32(s.rate), uint32(s.rate) * uint32(frame), frame, uint16(16), []byte("data"), size, data,
		} {
			if err := binary.Write(w, binary.LittleEndian, field); err != nil {
				return err
			}
		}
		return nil
	}}
}

// setSound takes "id name". The script then feeds its samples.
func (r *room) setSound(value string) error {
	id, name, err := splitFile(value)
	if err != nil {
		return err
	}
	return r.useSound(&recording{id: id, name: name, rate: soundRate, channels: soundChannels, meter: &r.meter})
}

// takeSound takes a file in parts, each with "id offset length", in bytes.
func (r *room) takeSound(value string, data []byte) error {
	var id string
	var offset, length int
	_, err := fmt.Sscan(value, &id, &offset, &length)
	s := r.sound
	switch {
	case err != nil || length <= 0 || length%(2*soundChannels) != 0:
		return errors.New("the sound has no samples: choose a file with sound in it")
	case length > maxSound:
		return errors.New("the sound is over 10 minutes long: play it into the microphone, or use the command line")
	case s == nil || s.id != id || s.ready:
		return nil
	case offset == 0:
		s.data = make([]byte, 0, length)
	}
	if offset != len(s.data) || offset+len(data) > cap(s.data) {
		return nil // it was on its way to an earlier room, and the script starts again
	}
	s.data = append(s.data, data...)
	if len(s.data) < length {
		return nil
	}
	s.ready = true
	return r.retake(r.moment())
}

// Inherit implements [stage.Heir].
func (r *room) Inherit(earlier stage.Room) {
	was, ok := earlier.(*room)
	switch {
	case !ok:
	case was.mic != nil && !r.cued() && r.sound == nil:
		r.playing = false // or its next onset would be the step that has just been undone
	case was.sound != nil && r.sound != nil && was.sound.id == r.sound.id:
		// A long sound is slow to feed again.
		r.sound.data, r.sound.ready = was.sound.data, was.sound.ready
		_ = r.retake(r.moment()) // its cues have just been read
	}
}

// useSound begins a take with a file, or with nil ends the file or the microphone.
// A take that lacks its sound goes on with the new one, or with none.
func (r *room) useSound(s *recording) error {
	was := r.sound
	r.sound, r.mic, r.meter = s, nil, meter{}
	switch {
	case r.draft != nil || s == was:
	case was != nil && !was.ready:
		return r.retake(r.moment())
	default:
		r.restart(r.settings(), 0)
	}
	return nil
}

// followSound takes "take seconds", and keeps the clock with what is being heard.
func (r *room) followSound(value string) {
	var take int
	var seconds float64
	_, err := fmt.Sscan(value, &take, &seconds)
	heard := r.sound != nil && r.playing && !r.seeking()
	if err != nil || take != r.takes || !heard || !(seconds >= 0 && seconds < 3600) {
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
	recording
	listener *livetool.Listener
}

// listen takes samples in one channel, at the rate in value. Onsets become cues.
func (r *room) listen(value string, data []byte) error {
	rate, err := strconv.Atoi(value)
	if err != nil || rate < 8000 || rate > 384_000 || len(data) > 2*rate || len(data)%2 != 0 {
		return errors.New("the microphone's samples cannot be read: start it again")
	}
	if r.sound != nil {
		return nil // they were on their way when the file was chosen
	}
	if r.mic == nil || r.mic.rate != rate {
		r.meter = meter{}
		r.mic = &microphone{recording: recording{rate: rate, channels: 1, meter: &r.meter}}
		r.mic.listener = livetool.Listen(r.mic)
	}
	m := r.mic
	m.data = append(slices.Delete(m.data, 0, m.at), data...)
	m.at = 0
	for {
		wanted := spectra.Hop
		if r.meter.hops == 0 {
			wanted = spectra.Window
		}
		if len(m.data)-m.at < m.bytesIn(wanted) {
			return nil
		}
		s := r.settings()
		onset, _ := m.listener.Hear(&s) // the samples are there
		if !onset {
			continue
		}
		r.meter.noteOnset()
		if r.playing && !r.seeking() && s.Listens() {
			r.playHeard()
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

func (m *meter) noteOnset() {
	m.Struck[meterBars-1] = true
	m.onsets++
}
