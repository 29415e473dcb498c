package synth

import (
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
	// Notes of the bar before may still ring. The mixer begins earlier again by its
	// latency, and on one of the blocks that it would have had from the start.
	early := max(from-FrameAt(music.StepsPerBar, piece.BPM())-Tail, 0) / block * block
	p := &Player{piece: piece, frame: early - Latency}
	for FrameAt(p.step, piece.BPM()) < early {
		p.step++
	}
	var dropped [16 * block * FrameBytes]byte
	for p.frame < from {
		p.Fill(dropped[:min(int64(len(dropped)), (from-p.frame)*FrameBytes)])
	}
	return p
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

// Fill writes the next frames, as [Mixer.Fill] does. After the piece comes silence.
func (p *Player) Fill(frames []byte) {
	n, notes, tempo := int64(len(frames)/FrameBytes), p.piece.Notes, p.piece.BPM()
	next, _ := slices.BinarySearchFunc(notes, p.step, func(n music.Note, step int) int { return n.Start - step })
	for ; FrameAt(p.step, tempo) < p.frame+Latency+n; p.step++ {
		for ; next < len(notes) && notes[next].Start == p.step; next++ {
			t := NewTone(notes[next], p.piece.Voices, tempo)
			t.Delay = int(FrameAt(p.step, tempo) - p.frame - Latency)
			p.mixer.Play(t)
		}
	}
	p.mixer.Fill(frames)
	p.frame += n
}
