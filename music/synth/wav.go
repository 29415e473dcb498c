package synth

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/formic-lab/formic/music"
)

// MaxFrames is the most that a WAV file's 32-bit sizes can count: about 6¾ hours.
const MaxFrames = (math.MaxUint32 - 36) / FrameBytes

// FrameAt returns the frame in which a step starts, at so many beats a minute.
func FrameAt[T int | float64](step int, tempo T) int64 {
	const parts = 1_000_000 // of a beat, so that the division is in whole numbers
	return int64(step) * 60 * Rate * parts / (int64(math.Round(float64(tempo)*parts)) * music.StepsPerBeat)
}

// Frames returns the length of a piece's sound, with the time for its last notes to fade.
// In a loop they fade over its start, and in a piece of a set duration, within that.
func Frames(p *music.Piece) int64 {
	switch {
	case p.Duration > 0:
		return int64(math.Round(p.Duration.Seconds() * Rate))
	case p.Loop:
		return FrameAt(p.Steps, p.BPM())
	}
	return FrameAt(p.Steps, p.BPM()) + Tail
}

// NewTone returns a note as its voice plays it, with no delay.
func NewTone[T int | float64](n music.Note, voices []music.Voice, tempo T) Tone {
	v := voices[n.Voice]
	t := Tone{Length: int(FrameAt(n.Length, tempo)), Pitch: n.Pitch, Velocity: n.Velocity, Program: v.Program, Drum: v.Role == music.Drums}
	switch v.Role {
	case music.Melody:
		t.Pan = [...]float64{.15, -.45, .5, -.2}[n.Voice%4]
	case music.Chords:
		t.Pan = -.25
	}
	return t
}

// Check says whether a piece can be written as WAV.
func Check(p *music.Piece) error {
	if !(p.BPM() >= 1) || p.Steps < 0 || p.Loop && Frames(p) < int64(p.Steps) {
		return errors.New("the piece needs a tempo and a length")
	}
	if Frames(p) > MaxFrames {
		return fmt.Errorf("a WAV file holds 6.7 hours, and the piece lasts %.1f: use fewer bars or a faster tempo", p.Seconds(p.Steps)/3600)
	}
	start := 0
	for i, n := range p.Notes {
		if n.Voice < 0 || n.Voice >= len(p.Voices) || n.Start < start || n.Length < 1 || n.End() > p.Steps {
			return fmt.Errorf("note %d is out of order, outside the piece or in no voice", i+1)
		}
		start = n.Start
	}
	return nil
}

// WriteWAV plays a piece into w, in 16-bit stereo.
func WriteWAV(ctx context.Context, w io.Writer, p *music.Piece) error {
	if err := Check(p); err != nil {
		return err
	}
	const chunk = 4096
	total := Frames(p)
	if _, err := w.Write(header(uint32(total * FrameBytes))); err != nil {
		return err
	}
	buffer := make([]byte, chunk*FrameBytes)
	for player := NewPlayer(p, 0); player.Frame() < total; {
		if err := ctx.Err(); err != nil {
			return err
		}
		frames := buffer[:min(chunk, total-player.Frame())*FrameBytes]
		player.Fill(frames)
		if _, err := w.Write(frames); err != nil {
			return err
		}
	}
	return nil
}

// StreamHeader begins a WAV of unknown length, for a mixer's frames in a pipe.
func StreamHeader() []byte { return header(MaxFrames * FrameBytes) }

func header(size uint32) []byte {
	le := binary.LittleEndian
	h := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	h = le.AppendUint16(le.AppendUint16(le.AppendUint32(h, 16), 1), 2) // whole numbers, in two channels
	h = le.AppendUint32(le.AppendUint32(h, Rate), Rate*FrameBytes)
	h = le.AppendUint16(le.AppendUint16(h, FrameBytes), 16)
	return le.AppendUint32(append(h, "data"...), size)
}
