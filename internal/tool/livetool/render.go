package livetool

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

// flatPictures have no alpha, and show the frame on black.
const flatPictures = ".jpg .jpeg .ppm .pgm .pbm"

func (c *command) formats() output.Formats[*Performance] {
	writePreset := func(p *Performance, f *output.File) error { return p.Settings.WritePreset(f) }
	return output.Formats[*Performance]{
		{Ext: output.FilmExt},
		{Ext: ".png", Write: c.writeStill},
		{Ext: flatPictures, About: "the last frame", Write: c.writeStill},
		{Ext: ".toml", About: "the settings", Write: writePreset},
		{Ext: output.Standard, About: "a stream for ffmpeg or ffplay, in real time unless --duration is given"},
	}
}

func (c *command) filmOptions(path string) video.Options {
	// Numbered PNG frames take the same bytes as a still, opaque or not.
	alpha := c.clip == "" || c.footage.Alpha || safefile.Extension(path) == ".png"
	return video.Options{Rate: c.Rate, Alpha: alpha, Sound: c.audio, NoPause: true}
}

// render plays from the start to the end.
//
// A frame has the clip of the moment when it comes on, and the field of the moment when it goes off.
// So the last is the end, and a beat shows while it is heard. If ctx ends, the frame in hand is the last.
// If every output fails, it stops, and leaves the films to say why.
func (c *command) render(ctx context.Context, p *Performance, films *output.Films) error {
	frames := max(1, c.Rate.FramesIn(c.length))
	bar := c.env.Progress("frame", frames)
	defer bar.Close()
	hasStills := c.outputs.Has(".png", flatPictures)
	onlyFilms := films.Rolling() && c.feed == nil && !hasStills && !c.outputs.Has(".toml")
	usesCanvas := c.clip != "" || slices.ContainsFunc(c.outputs.Paths(output.FilmExt), needsCanvas)
	var painter live.Painter
	// The source's premultiplied ink is the picture on black already.
	onBlack := func() *image.RGBA {
		if c.clip != "" {
			return c.canvas.OnBlack()
		}
		return painter.Layer(&p.Settings, p.Field(), c.Size)
	}
	frameOf := func(path string) image.Image {
		if needsCanvas(path) {
			return c.canvas.picture(video.KeepsAlpha(path))
		}
		return onBlack()
	}
	for frame := range frames {
		to := c.Rate.Time(frame + 1)
		if frame == frames-1 {
			to = c.length
		}
		painting := films.Rolling() && usesCanvas || c.feed != nil && c.clip != "" || hasStills && frame == frames-1
		if painting {
			c.lay(p, c.Rate.Time(frame))
		} else if hasStills {
			c.canvas = nil
			p.Backdrop(c.Rate.Time(frame)) // catching up at the end could not be interrupted
		}
		if err := p.PlayTo(ctx, to); err != nil {
			return err
		}
		if painting {
			c.canvas.Paint(p.Instrument)
		}
		if films.Rolling() {
			films.AddEach(frameOf)
		}
		if c.feed == nil {
			bar.Set(frame + 1) // a stream's reader has the terminal
		} else if err := c.feed.send(ctx, onBlack(), c.Rate.Time(frame)); err != nil {
			return err
		}
		if ctx.Err() != nil || onlyFilms && !films.Rolling() {
			break
		}
	}
	return nil
}

// needsCanvas reports whether a film makes anything of a frame's alpha.
func needsCanvas(path string) bool {
	return video.KeepsAlpha(path) || !video.KeepsSound(path) && safefile.Extension(path) != ".gif"
}

// lay begins a frame with the clip, if there is one.
func (c *command) lay(p *Performance, at time.Duration) {
	if c.canvas == nil {
		c.canvas = NewCanvas(c.Size)
	}
	if clip := p.Backdrop(at); clip != nil {
		copy(c.canvas.Frame.Pix, clip.Pix)
	}
}

func (c *command) writeStill(p *Performance, f *output.File) error {
	if c.canvas == nil {
		c.lay(p, p.Now())
		c.canvas.Paint(p.Instrument)
	}
	f.Note = fmt.Sprintf("%d×%d", c.Size.X, c.Size.Y)
	return f.Picture(c.canvas.picture(safefile.Extension(f.Path) == ".png"))
}

func (c *command) writeTake(ctx context.Context, take *cue.Take, end time.Duration) error {
	replay := "formic live"
	for _, input := range [][2]string{{"cues", c.record}, {"clip", c.clip}, {"audio", c.audio}} {
		flag, path := input[0], input[1]
		if strings.ContainsAny(path, " '&()") {
			path = `"` + path + `"`
		}
		if path != "" {
			replay += " --" + flag + " " + path
		}
	}
	replay += fmt.Sprintf(" --size %dx%d -o take.mp4", c.Size.X, c.Size.Y)
	return c.env.Files.Write(ctx, c.record, func(f *output.File) error {
		f.Note = "render it with " + replay
		return take.Write(f, "Render this with: "+replay, end)
	})
}
