// Package sequencer plays a composer in the terminal, while its cells and rule are edited.
package sequencer

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/roll"
	"github.com/formic-lab/formic/music/synth"
)

// Speed is the viewer's steps a second. They are finer than the music's, which keeps its own tempo.
const Speed = 100

// A Sequencer is a [tui.Performer]. Set the exported fields before use.
type Sequencer struct {
	Composer *music.Composer
	// Sound takes each step, as [Speaker.Step] does. It becomes nil when it fails.
	Sound func(tones []synth.Tone, frames int) error
	// Save writes the music so far in the format that path names.
	Save func(path string, p *music.Piece) error
	// Silence says why nothing is heard.
	Silence error

	voices []music.Voice
	recent []music.Note // those that the picture may show
	ticks  int
	cursor image.Point // from the middle
	note   string
}

// history is the most steps of notes that are shown.
const history = 8 * music.StepsPerBar

// Advance plays the steps that fall due in n ticks.
func (s *Sequencer) Advance(ctx context.Context, n int64) (note string, err error) {
	c, tempo := s.Composer, s.Composer.Options().BPM()
	if s.voices == nil {
		s.voices = c.Piece().Voices
	}
	s.ticks += int(n)
	for !c.Done() && ctx.Err() == nil && synth.FrameAt(c.Steps(), tempo) < int64(s.ticks)*synth.Rate/Speed {
		frames := synth.FrameAt(c.Steps()+1, tempo) - synth.FrameAt(c.Steps(), tempo)
		notes, err := c.Step()
		if err != nil {
			return "", err
		}
		isOld := func(n music.Note) bool { return n.End() < c.Steps()-history }
		s.recent = slices.DeleteFunc(append(s.recent, notes...), isOld)
		if s.Sound == nil {
			continue
		}
		var tones []synth.Tone
		for _, n := range notes {
			tones = append(tones, synth.NewTone(n, s.voices, tempo))
		}
		s.Silence = s.Sound(tones, int(frames))
		if s.Silence != nil {
			s.Sound = nil
		}
	}
	if c.Done() {
		return "the end: w saves, q quits", nil
	}
	return "", nil
}

// Status gives the place in the piece, and the answer to the last edit.
func (s *Sequencer) Status() string {
	o, step := s.Composer.Options(), max(s.Composer.Steps()-1, 0)
	status := fmt.Sprintf("%.16s  bar %s", o.Rule, musictool.Beat(o.Metre, step))
	switch {
	case s.note != "":
		return status + "  " + s.note
	case s.Silence != nil:
		return status + "  no sound: " + s.Silence.Error()
	}
	if o.Metre != (music.Metre{}) {
		status += " in " + o.Metre.String()
	}
	return fmt.Sprintf("%s  %s  tempo %.6g", status, o.Scale, o.BPM())
}

func (s *Sequencer) cell() image.Point {
	return s.cursor.Add(image.Pt(music.Width/2, music.Height/2)).Mod(image.Rect(0, 0, music.Width, music.Height))
}

// Picture shows the cells, and to their right the latest notes. Where the cells do not
// fit, it shows those around the cursor.
func (s *Sequencer) Picture(room image.Point) (*image.RGBA, []image.Point) {
	img, frame := image.NewRGBA(image.Rectangle{Max: room}), s.Composer.Frame()
	rgb.Fill(img, img.Rect, color.RGBA{A: 0xff})
	side := max(min(room.X*2/3/music.Width, room.Y/music.Height), 1)
	place := func(room, length, cursor int) int {
		if length <= room {
			return (room - length) / 2
		}
		return min(max(room/2-cursor, room-length), 0)
	}
	corner := image.Pt(min(place(room.X, side*music.Width, s.cell().X), 1), place(room.Y, side*music.Height, s.cell().Y))
	square := func(at image.Point) image.Rectangle {
		return image.Rect(0, 0, side, side).Add(at.Mul(side).Add(corner))
	}
	// Blank cells are black within a border, since braille would speckle a dark tone.
	board := square(image.Point{}).Union(square(image.Pt(music.Width-1, music.Height-1)))
	rgb.Fill(img, board.Inset(-1), color.RGBA{0x70, 0x70, 0x80, 0xff})
	rgb.Fill(img, board, color.RGBA{A: 0xff})
	for y := range music.Height {
		for x := range music.Width {
			if frame.Cells[y][x] != 0 || frame.Heard[y][x] {
				rgb.Fill(img, square(image.Pt(x, y)), roll.CellColour(&frame, x, y))
			}
		}
	}
	at, cursor := s.cell(), color.RGBA{0xe0, 0x20, 0x20, 0xff}
	if frame.Cells[at.Y][at.X] != 0 {
		cursor = color.RGBA{0xff, 0x80, 0xff, 0xff}
	}
	rgb.Fill(img, square(at), cursor)

	const lowest, highest = 24, 96
	lane := image.Rectangle{Min: image.Pt(corner.X+side*music.Width+2, 0), Max: room}
	for _, n := range s.recent {
		pitch := n.Pitch
		if s.voices[n.Voice].Role == music.Drums {
			pitch = lowest + min(pitch-music.Kick, 4)
		}
		x := func(step int) int { return room.X + side*(step-s.Composer.Steps()) }
		y := (highest - min(max(pitch, lowest), highest)) * (room.Y - 1) / (highest - lowest)
		rgb.Fill(img, image.Rect(x(n.Start), y, x(n.End()), y+1).Intersect(lane), roll.VoiceColour(n.Voice))
	}
	return img, []image.Point{square(at).Min.Add(image.Pt(side/2, side/2))}
}

// Keys returns those that edit.
func (s *Sequencer) Keys() []tui.Key {
	c := s.Composer
	return []tui.Key{
		tui.NewKey("arrows", "move the cursor (also hjkl)", "arrows move", func(key string) {
			s.cursor = s.cursor.Add(tui.Ways[key])
			s.note = ""
		}, tui.Arrows()...),
		tui.NewKey("x", "change the cell under the cursor", "x cell", func(string) {
			s.report("", c.Toggle(s.cell().X, s.cell().Y))
		}),
		tui.NewKey("r", "next rule (or enter, then: rule RULE)", "r rule", func(string) {
			rules := c.Options().Source.Rules()
			s.report("", c.SetRule(rules[(slices.Index(rules, c.Options().Rule)+1)%len(rules)]))
		}),
		tui.NewKey("s", "sow random cells", "s sow", func(string) { s.report("", c.Reseed()) }),
		tui.NewKey("e", "end in the next bar", "e end", func(string) {
			c.End()
			s.note = "ending"
		}),
		tui.NewKey("w", "save as MIDI (or enter, then: save FILE)", "w save", func(string) { s.save("") }),
	}
}

// Enter takes "rule RULE" or "save FILE", and answers as the keys do.
func (s *Sequencer) Enter(_ context.Context, line string) error {
	word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch strings.ToLower(word) {
	case "rule":
		s.report("", s.Composer.SetRule(strings.TrimSpace(rest)))
	case "save":
		s.save(strings.TrimSpace(rest))
	default:
		return errors.New("type rule RULE or save FILE")
	}
	return nil
}

// save picks a name that replaces nothing, if it is given none.
func (s *Sequencer) save(path string) {
	for take := 1; path == ""; take++ {
		if name := fmt.Sprintf("take-%d.mid", take); !safefile.Taken(name) {
			path = name
		}
	}
	s.report("saved "+path, s.Save(path, s.Composer.Piece()))
}

func (s *Sequencer) report(done string, err error) {
	s.note = done
	if err != nil {
		s.note = err.Error()
	}
}
