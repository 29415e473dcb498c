// Package synth plays notes on a small synthesiser, and writes them as WAV.
//
// Pitched notes are band-limited wavetables, and drums are a falling tone with noise.
// Nothing clicks, because every sound rises from silence and returns to it, and none is
// ever cut off to make room. Nothing clips, because the mix is made one block ahead,
// so that its gain can slide down before a peak arrives. Memory follows the number of
// notes that sound at once, and not the length of the piece.
package synth

import (
	"encoding/binary"
	"math"
	"slices"
)

const (
	// Rate is the frames a second.
	Rate = 44100
	// FrameBytes is the size of a frame: left then right, each 16 bits, little-endian.
	FrameBytes = 4
	// Tail is the most frames that a note sounds after its end.
	Tail = Rate

	block    = 128  // frames; levels move in straight lines within one
	ceiling  = 0.89 // 1 dB of room, for the peaks between samples and for lossy encoders
	recovery = 0.01 // the share of lost gain that returns in a block
)

// A Tone is a note as it is played. Values beyond MIDI's 0 to 127 are brought within them.
type Tone struct {
	Delay, Length   int // in frames
	Pitch, Velocity int
	Program         int     // of General MIDI, from 0
	Drum            bool    // the pitch is a key of General MIDI's percussion
	Pan             float64 // from -1, left, to 1
}

// A sounding is a tone that has not yet died away.
type sounding struct {
	age, held, life int // in frames; the age is negative until it begins
	left, right     float32
	sample          []float32 // a drum's
	timbre          *timbre
	table           *table
	step            uint32 // of 2³² to a cycle
}

// A Mixer turns tones into frames. The zero value is silent and ready.
type Mixer struct {
	sounds []sounding
	tables map[[2]int]*table
	drums  map[drum][]float32

	ahead     [block][2]float32 // mixed, and waiting for its gain
	peak, cut float32           // of that block, and 1 less the gain at its start
	out       [block * FrameBytes]byte
	unread    int // bytes at the end of out
}

// Latency is the frames from [Mixer.Play] to the sound of a tone with no delay.
const Latency = 2 * block

// Play adds a tone, whose delay counts from [Latency] after the last frame read.
func (m *Mixer) Play(t Tone) {
	if m.tables == nil {
		m.tables, m.drums = map[[2]int]*table{}, map[drum][]float32{}
	}
	pitch := min(max(t.Pitch, 0), 127)
	s := sounding{age: m.unread/FrameBytes - block - max(t.Delay, 0), held: max(t.Length, 0)}
	level := math.Pow(float64(min(max(t.Velocity, 0), 127))/127, 1.5)
	if t.Drum {
		d := drumAt(pitch)
		if m.drums[d] == nil {
			m.drums[d] = d.strike()
		}
		s.sample, s.life = m.drums[d], len(m.drums[d])
	} else {
		family := timbreOf(min(max(t.Program, 0), 127))
		s.timbre = &timbres[family]
		key := [2]int{family, s.timbre.audible(pitch)}
		if m.tables[key] == nil {
			m.tables[key] = s.timbre.table(key[1])
		}
		s.table, s.step = m.tables[key], uint32(hertz(pitch)/Rate*(1<<32))
		s.life, level = s.held+int(s.timbre.release*Rate)+block, level*s.timbre.level
	}
	right, left := math.Sincos((min(max(t.Pan, -1), 1) + 1) * math.Pi / 4)
	s.left, s.right = float32(level*left*math.Sqrt2), float32(level*right*math.Sqrt2)
	m.sounds = append(m.sounds, s)
}

// Fill writes the next frames into p, whose length is a multiple of [FrameBytes].
func (m *Mixer) Fill(p []byte) {
	for len(p) > 0 {
		if m.unread == 0 {
			m.advance()
		}
		n := copy(p, m.out[len(m.out)-m.unread:])
		p, m.unread = p[n:], m.unread-n
	}
}

// advance mixes a block and lets out the one before. Both ends of the gain's slide suit
// the peak of the block that they enclose, so every gain between them does.
func (m *Mixer) advance() {
	var mix [block][2]float32
	for i := range m.sounds {
		m.sounds[i].add(&mix)
	}
	m.sounds = slices.DeleteFunc(m.sounds, func(s sounding) bool { return s.age >= s.life })
	var square float32
	for _, f := range &mix {
		if l, r := f[0]*f[0], f[1]*f[1]; l > square || r > square {
			square = max(l, r)
		}
	}
	peak := float32(math.Sqrt(float64(square)))
	cut := 1 - min(1-m.cut*(1-recovery), ceiling/max(peak, m.peak, ceiling))
	for i, f := range &m.ahead {
		gain := math.MaxInt16 * (1 - m.cut - (cut-m.cut)*float32(i)/block)
		binary.LittleEndian.PutUint16(m.out[i*FrameBytes:], uint16(int16(f[0]*gain)))
		binary.LittleEndian.PutUint16(m.out[i*FrameBytes+2:], uint16(int16(f[1]*gain)))
	}
	m.ahead, m.peak, m.cut, m.unread = mix, peak, cut, len(m.out)
}

// add mixes in the sound's next block.
func (s *sounding) add(mix *[block][2]float32) {
	first, age := max(-s.age, 0), max(s.age, 0)
	s.age += block
	if first >= block {
		return
	}
	frames, left, right := mix[first:], s.left, s.right
	if s.sample != nil {
		for i, v := range s.sample[age:min(s.age, s.life)] {
			frames[i][0] += v * left
			frames[i][1] += v * right
		}
		return
	}
	// An attack bends too sharply to be drawn in long straight lines.
	for ; len(frames) > 4 && float64(age) < s.timbre.attack*Rate; frames, age = frames[4:], age+4 {
		s.slide(frames[:4], age)
	}
	s.slide(frames, age)
}

// slide mixes in frames of a pitched note, over which its levels move in a straight line.
func (s *sounding) slide(frames [][2]float32, age int) {
	left, right := s.left, s.right
	m0, b0 := s.timbre.envelope(age, s.held)
	m1, b1 := s.timbre.envelope(age+len(frames), s.held)
	mellow, dm := float32(m0), float32((m1-m0)/float64(len(frames)))
	bright, db := float32(b0), float32((b1-b0)/float64(len(frames)))
	const spare = 32 - tableBits
	wave, step, phase := s.table, s.step, s.step*uint32(age)
	for i := range frames {
		a, b := wave[phase>>spare], wave[phase>>spare+1]
		v := a.mellow*mellow + a.bright*bright
		v += (b.mellow*mellow + b.bright*bright - v) * (float32(phase&(1<<spare-1)) / (1 << spare))
		frames[i][0] += v * left
		frames[i][1] += v * right
		phase, mellow, bright = phase+step, mellow+dm, bright+db
	}
}
