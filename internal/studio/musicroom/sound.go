package musicroom

import (
	"errors"
	"fmt"

	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/synth"
)

const (
	chunkFrames = 4096
	// mostAhead is the most frames that the page may hold unheard.
	mostAhead = 4 * synth.Rate
)

// A take is sound without a break. A pause ends it, and a jump starts another.
//
// The script is told its number, or 0 for silence, in an event "take". It then feeds "TAKE HEARD WANTED",
// in frames from the take's start, and gets events "sound" until it has those that it wants.
type take struct {
	player *synth.Player // nil until sound is wanted
	sent   int64
	chunks []chunk // from the one being heard
}

// A chunk says where in the piece some of a take's frames are from.
type chunk struct {
	start int64 // in the take
	frame int64 // in the piece
	tempo float64
}

func (r *room) play(on bool) {
	number := 0
	r.take = nil
	r.place = float64(r.step())
	if on {
		r.takes++
		r.take, number = &take{}, r.takes
	}
	r.host.Emit("take", number, nil)
}

func (r *room) seek(step int) {
	r.place = float64(step)
	if r.take != nil {
		r.play(true)
	}
}

// pull moves the playhead to what the page has heard, and sends the sound that it wants.
func (r *room) pull(request string) error {
	var number int
	var heard, wanted int64
	if _, err := fmt.Sscan(request, &number, &heard, &wanted); err != nil {
		return errors.New("the page asked for sound in a way that is not known: reload it")
	}
	if r.take == nil {
		r.play(false) // the script may be playing for a room that has been started afresh
		return nil
	}
	if number != r.takes {
		return nil
	}
	t, end := r.take, synth.Frames(r.piece)
	if t.player == nil {
		t.player = synth.NewPlayer(r.piece, synth.FrameAt(r.step(), r.piece.BPM()))
	}
	heard = min(max(heard, 0), t.sent)
	for len(t.chunks) > 1 && t.chunks[1].start <= heard {
		t.chunks = t.chunks[1:]
	}
	if len(t.chunks) > 0 {
		c := t.chunks[0]
		heard = max(heard, c.start)
		// FrameAt rounds down, and one more frame makes up for that.
		steps := float64(c.frame+heard-c.start+1) * c.tempo * music.StepsPerBeat / (60 * synth.Rate)
		r.place = min(max(steps, 0), float64(r.piece.Steps)-0.001)
	}
	again := r.loop || r.piece.Loop
	if !again && t.player.Frame() >= end && heard == t.sent {
		r.place = 0
		r.play(false)
		return nil
	}
	var samples [chunkFrames * synth.FrameBytes]byte
	for t.sent < min(wanted, heard+mostAhead) {
		stop := end
		if again {
			// In time for the first note to fall on the beat.
			stop = min(synth.FrameAt(r.piece.Steps, r.piece.BPM()), end) - synth.Latency
			if t.player.Frame() >= stop {
				t.player.Rewind()
			}
		}
		frames := min(chunkFrames, stop-t.player.Frame())
		if frames <= 0 {
			break
		}
		t.chunks = append(t.chunks, chunk{t.sent, t.player.Frame(), r.piece.BPM()})
		t.player.Fill(samples[:frames*synth.FrameBytes])
		t.sent += frames
		r.host.Emit("sound", r.takes, samples[:frames*synth.FrameBytes])
	}
	return nil
}
