// Package video turns a series of images into a film: [Start], [Film.Add] for
// each frame, then [Film.Finish].
//
// The file name picks the format. GIF and numbered frames (frame%04d.png, or
// .jpg, .ppm, .pgm, .pbm) need nothing but Go; MPG, MP4, MOV and WebM need ffmpeg on
// the PATH. Frames are written as they come, so memory does not grow with the
// film's length. Nothing appears under the film's name until it is finished.
//
// A [Stream] is a film for a pipe. A [Clip] goes the other way, from a picture or a film to frames.
package video

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"

	"github.com/formic-lab/formic/internal/safefile"
)

const (
	// DefaultFPS is the frame rate when [Options] names none.
	DefaultFPS = 25
	// MaxFPS is the highest frame rate. WebM counts time in milliseconds.
	MaxFPS = 1000
)

// Options adjust a film. The zero value gives the defaults.
type Options struct {
	// FPS is the number of frames a second. A GIF leaves out frames above
	// [MaxGIFFPS], though never the first or last, and an MPG repeats frames to reach a rate that it has.
	FPS int
	// Rate, unless it is zero, takes the place of FPS.
	Rate Rate
	// NoPause makes a GIF loop at once. Otherwise it holds its last frame for 2 seconds.
	NoPause bool
	// Alpha keeps transparency, not premultiplied, in PNG frames, WebM and MOV. A MOV
	// is then lossless QuickTime Animation, not H.264.
	Alpha bool
	// Sound names a file whose sound goes into an MP4, MOV, WebM or MPG. It is cut to
	// the film's length, or padded with silence.
	Sound string
}

// An Update is a frame that knows which rows are as in the one added before it, so that they need not be compared.
type Update struct {
	*image.RGBA
	Unchanged func(y int) bool // nil if none is known to be
}

// An encoder writes the frames of one film in one format.
type encoder interface {
	// add takes frames of one size with their corner at (0, 0), and keeps none.
	// For [Options.Alpha] their bytes are those of an [image.NRGBA].
	add(frame Update) error
	// finish puts the film in place, or aside, and returns its name.
	finish(aside bool) (string, error)
	// discard releases everything. It is called once, also after finish.
	discard()
}

// A Film is being written. Any error ends it as [Film.Abort] does, and later
// calls return the same error. It is not safe for concurrent use.
type Film struct {
	path      string
	encoder   encoder
	straight  bool
	size      image.Point
	frames    int
	converted *image.RGBA // reused for frames that an encoder cannot take as they are
	ended     error       // why the film takes no more frames
}

// Start begins the film that path names. Follow it with a deferred [Film.Abort],
// so that a failure leaves nothing behind.
func Start(path string, opts Options) (*Film, error) {
	opts.Rate, opts.Alpha = cmp.Or(opts.Rate, Rate{cmp.Or(opts.FPS, DefaultFPS), 1}), opts.Alpha && KeepsAlpha(path)
	if fps := opts.Rate.FPS(); !(fps >= 1 && fps <= MaxFPS) || opts.Rate.Seconds < 0 {
		return nil, safefile.Explain(path, fmt.Errorf("a film cannot have %g frames a second: use 1 to %d", fps, MaxFPS))
	}
	if err := check(path, opts); err != nil {
		return nil, err
	}
	encoder, err := formatFor(path, opts).start(path, opts)
	if err != nil {
		return nil, safefile.Explain(path, err)
	}
	return &Film{path: path, encoder: encoder, straight: opts.Alpha}, nil
}

// Add appends a frame. The first one fixes the film's size. The caller may
// reuse img afterwards; an [*image.RGBA] whose corner is (0, 0) is quickest, or an
// [*image.NRGBA] where [Options.Alpha] is heeded. Otherwise only PNG frames keep
// transparency. It shows white in NetPBM, and black in films.
func (f *Film) Add(img image.Image) error {
	if f.ended != nil {
		return f.ended
	}
	if img == nil || img.Bounds().Empty() {
		return f.end(fmt.Errorf("frame %d has no pixels: make it at least 1x1", f.frames))
	}
	size := img.Bounds().Size()
	if f.frames == 0 {
		if err := formatOf(f.path).checkSize(size); err != nil {
			return f.end(err)
		}
		f.size = size
	}
	if size != f.size {
		return f.end(fmt.Errorf("frame %d is %dx%d: make it %dx%d like the first", f.frames, size.X, size.Y, f.size.X, f.size.Y))
	}
	update, ok := img.(Update)
	if ok {
		img = update.RGBA
	}
	update.RGBA = f.asRGBA(img)
	if update.RGBA == f.converted { // whose rows may have other numbers
		update.Unchanged = nil
	}
	if err := f.encoder.add(update); err != nil {
		return f.end(err)
	}
	f.frames++
	return nil
}

func (f *Film) asRGBA(img image.Image) *image.RGBA {
	if frame, ok := img.(*image.RGBA); ok && !f.straight && frame.Rect.Min == (image.Point{}) {
		return frame
	}
	if frame, ok := img.(*image.NRGBA); ok && f.straight && frame.Rect.Min == (image.Point{}) {
		return (*image.RGBA)(frame)
	}
	if f.converted == nil {
		f.converted = image.NewRGBA(image.Rectangle{Max: f.size})
	}
	if frame, ok := img.(*image.Paletted); ok && !f.straight {
		lookUp(f.converted, frame)
		return f.converted
	}
	dst := draw.Image(f.converted)
	if f.straight {
		dst = (*image.NRGBA)(f.converted)
	}
	draw.Draw(dst, f.converted.Rect, img, img.Bounds().Min, draw.Src)
	return f.converted
}

// Frames returns the number of frames added so far.
func (f *Film) Frames() int { return f.frames }

// Kept returns the number of frames in the finished film. It is below [Film.Frames]
// only for a GIF above [MaxGIFFPS].
func (f *Film) Kept() int {
	if g, ok := f.encoder.(*gifEncoder); ok {
		return int(g.kept)
	}
	return f.frames
}

// Finish completes the film and puts it in place of any file of its name.
// Numbered frames that an earlier, longer film left beyond its end stay.
func (f *Film) Finish() error {
	_, err := f.finish(false)
	return err
}

// FinishAside is like [Film.Finish], but replaces nothing: where name.gif
// exists, the film becomes name.interrupted.gif, name.interrupted-2.gif and so
// on. Numbered frames move aside as a set. It returns the name that it used.
func (f *Film) FinishAside() (path string, err error) { return f.finish(true) }

func (f *Film) finish(aside bool) (string, error) {
	if f.ended != nil {
		return "", f.ended
	}
	if f.frames == 0 {
		return "", f.end(errors.New("the film has no frames: add at least one"))
	}
	path, err := f.encoder.finish(aside)
	if err != nil {
		return "", f.end(err)
	}
	_ = f.end(errors.New("the film is already finished: start another"))
	return path, nil
}

// Abort drops the film and leaves no file behind. It is harmless after
// [Film.Finish].
func (f *Film) Abort() { _ = f.end(errors.New("the film was aborted: start another")) }

func (f *Film) end(reason error) error {
	if f.ended == nil {
		f.ended = safefile.Explain(f.path, reason)
		f.encoder.discard()
	}
	return f.ended
}

// commit puts a film that is a single file in place, or aside.
func commit(file *safefile.File, path string, aside bool) (string, error) {
	if aside {
		path = safefile.Spare(path)
	}
	return path, file.CommitAs(path)
}
