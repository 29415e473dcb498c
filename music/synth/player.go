package synth

import (
	"encoding/binary"
	"slices"

	"github.com/formic-lab/formic/music"
)

// A Player sounds a piece that passes [Check], as much at a time as is wanted.
type Player struct {
	piece *music.Piece
	mixer Mixer
	frame int64 // the next to be read
	step  int   // the first whose notes the mixer has not been given
}

// NewPlayer starts at a frame of a piece. From frame 0 its samples are those of
// [WriteWAV]. From a later one they differ only by the limiter's faint memory.
func NewPlayer(piece *music.Piece, from int64) *Player {
	// Notes of the bar before may still ring, and an ending may be held for two. The mixer begins
	// earlier again by its latency, and on one of the blocks that it would have had from the start.
	longest := piece.Metre.BarSteps() + piece.Steps%piece.Metre.BarSteps()
	early := (from - FrameAt(longest, piece.BPM()) - Tail) / block * block
	p := &Player{piece: piece}
	if !p.loops() {
		early = max(early, 0)
	}
	p.frame = early - Latency
	for p.frameAt(p.step) > early {
		p.step--
	}
	for p.frameAt(p.step) < early {
		p.step++
	}
	var dropped [16 * block * FrameBytes]byte
	for p.frame < from {
		p.Fill(dropped[:min(int64(len(dropped)), (from-p.frame)*FrameBytes)])
	}
	return p
}

func (p *Player) loops() bool { return p.piece.Loop && p.piece.Steps > 0 }

// lap splits a step into whole laps and the rest. A loop has always been playing, and always will be.
func (p *Player) lap(step int) (laps, rest int) {
	if !p.loops() {
		return 0, step
	}
	rest = (step%p.piece.Steps + p.piece.Steps) % p.piece.Steps
	return (step - rest) / p.piece.Steps, rest
}

func (p *Player) frameAt(step int) int64 {
	laps, rest := p.lap(step)
	return int64(laps)*Frames(p.piece) + FrameAt(rest, p.piece.BPM())
}

// Frame returns the place in the piece of the next frame.
func (p *Player) Frame() int64 { return p.frame }

// Step returns the first step that has had no effect on the sound, and so may still change.
func (p *Player) Step() int { return p.step }

// Swap goes on with another piece from [Player.Step], and lets the old notes ring out.
func (p *Player) Swap(piece *music.Piece) {
	p.frame += FrameAt(p.step, piece.BPM()) - FrameAt(p.step, p.piece.BPM())
	p.piece = piece
}

// Rewind starts the piece again [Latency] frames from now, and lets the old notes ring out.
func (p *Player) Rewind() { p.frame, p.step = -Latency, 0 }

// Fill writes the next frames, as [Mixer.Fill] does. After the piece comes silence, unless it is a loop.
func (p *Player) Fill(frames []byte) {
	n, notes := int64(len(frames)/FrameBytes), p.piece.Notes
	for ; p.frameAt(p.step) < p.frame+Latency+n; p.step++ {
		_, step := p.lap(p.step)
		next, _ := slices.BinarySearchFunc(notes, step, func(n music.Note, step int) int { return n.Start - step })
		for ; next < len(notes) && notes[next].Start == step; next++ {
			t := NewTone(notes[next], p.piece.Voices, p.piece.BPM())
			t.Delay = int(p.frameAt(p.step) - p.frame - Latency)
			p.mixer.Play(t)
		}
	}
	p.mixer.Fill(frames)
	if p.piece.Duration > 0 && !p.piece.Loop {
		fadeOut(frames, Frames(p.piece)-p.frame)
	}
	p.frame += n
}

// fadeOut silences what still rings when so many frames are left, as a cymbal may after a quick bar.
func fadeOut(frames []byte, left int64) {
	const fade = Rate / 10
	for i := max(left-fade, 0) * FrameBytes; i < int64(len(frames)); i += 2 {
		sample := float64(int16(binary.LittleEndian.Uint16(frames[i:])))
		binary.LittleEndian.PutUint16(frames[i:], uint16(int16(sample*ease(float64(left-1-i/FrameBytes)/fade))))
	}
}
