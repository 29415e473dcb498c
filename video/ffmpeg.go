package video

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/formic-lab/formic/internal/ffmpeg"
	"github.com/formic-lab/formic/internal/safefile"
)

const howToInstall = ffmpeg.HowToInstall + ", or write .gif, which needs nothing"

// listings has the words in which each ffmpeg has listed its encoders, since to start one takes as long as many frames.
var listings sync.Map

func (c *codec) check(path string, opts Options) error {
	if err := safefile.Check(path); err != nil {
		return err
	}
	var words ffmpeg.LastWords
	cmd := ffmpeg.Command("ffmpeg", &words, "-hide_banner", "-encoders")
	if cmd.Err != nil {
		return fmt.Errorf("%s needs ffmpeg, which is not on the PATH: install it %s", c.name, howToInstall)
	}
	listing, known := listings.Load(cmd.Path)
	if !known {
		out, err := cmd.Output()
		if err != nil {
			return fmt.Errorf("ffmpeg does not run (%s): reinstall it %s", words.After(err), howToInstall)
		}
		listing = strings.Fields(string(out))
		listings.Store(cmd.Path, listing)
	}
	needed := []string{c.encoder}
	if opts.Sound != "" {
		needed = append(needed, c.sound)
	}
	for _, encoder := range needed {
		if !slices.Contains(listing.([]string), encoder) {
			listings.Delete(cmd.Path) // a fuller build may take its place
			return fmt.Errorf("%s needs the %s encoder, which this ffmpeg lacks: install a full build %s", c.name, encoder, howToInstall)
		}
	}
	return nil
}

func (c *codec) start(path string, opts Options) (encoder, error) {
	if _, err := c.storedRate(opts.Rate); err != nil {
		return nil, err
	}
	file, err := safefile.Create(path)
	if err != nil {
		return nil, err
	}
	return &ffmpegEncoder{codec: c, opts: opts, path: path, file: file}, nil
}

// An ffmpegEncoder pipes frames to an ffmpeg that the first frame starts.
type ffmpegEncoder struct {
	codec  *codec
	opts   Options
	frames int64
	path   string
	file   *safefile.File
	planes *planes   // nil if the frames stay RGB
	cmd    *exec.Cmd // nil unless ffmpeg has been started and not yet waited for
	pipe   io.WriteCloser
	words  ffmpeg.LastWords
}

func (e *ffmpegEncoder) add(frame Update) error {
	if e.cmd == nil {
		if err := e.launch(frame.Rect.Size()); err != nil {
			return e.failure(err)
		}
	}
	if err := e.send(frame); err != nil {
		if err := e.wait(); err != nil {
			return err
		}
		return e.failure(errors.New("it stopped reading frames"))
	}
	e.frames++
	return nil
}

func (e *ffmpegEncoder) launch(size image.Point) (err error) {
	if e.codec.isYUV() {
		size = image.Pt(e.codec.padSide(size.X), e.codec.padSide(size.Y))
		e.planes = newPlanes(size, e.opts.Alpha)
	}
	cmd := ffmpeg.Command("ffmpeg", &e.words, e.codec.arguments(size, e.opts.Rate, e.file.TempPath())...)
	if e.pipe, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	e.cmd = cmd
	return nil
}

// send writes a frame as ffmpeg's encoder wants it.
func (e *ffmpegEncoder) send(frame Update) (err error) {
	if e.planes != nil {
		return ffmpeg.Send(e.pipe, e.planes.of(frame))
	}
	width, height := 4*frame.Rect.Dx(), frame.Rect.Dy()
	if frame.Stride == width {
		width, height = width*height, 1
	}
	for y := 0; y < height && err == nil; y++ {
		err = ffmpeg.Send(e.pipe, frame.Pix[y*frame.Stride:][:width])
	}
	return err
}

func (e *ffmpegEncoder) finish(aside bool) (string, error) {
	if err := e.wait(); err != nil {
		return "", err
	}
	if e.opts.Sound != "" {
		return e.dub(aside)
	}
	return commit(e.file, e.path, aside)
}

// dub adds the sound last, since only then is an interrupted film's length known.
func (e *ffmpegEncoder) dub(aside bool) (string, error) {
	dubbed, err := safefile.Create(e.path)
	if err != nil {
		return "", err
	}
	defer dubbed.Discard()
	arguments := e.codec.dubArguments(e.file.TempPath(), e.opts.Sound, e.opts.Rate.Time(e.frames), dubbed.TempPath())
	if err := ffmpeg.Command("ffmpeg", &e.words, arguments...).Run(); err != nil {
		return "", e.failure(err)
	}
	return commit(dubbed, e.path, aside)
}

func (e *ffmpegEncoder) wait() error {
	e.pipe.Close()
	err := e.cmd.Wait()
	e.cmd = nil
	if err != nil {
		return e.failure(err)
	}
	return nil
}

// failure quotes ffmpeg, with the film's name in place of the hidden file's.
func (e *ffmpegEncoder) failure(ending error) error {
	words := strings.ReplaceAll(e.words.After(ending), ffmpeg.File(e.file.TempPath()), e.path)
	return fmt.Errorf("ffmpeg failed (%s): put that right, or write .gif, which needs nothing", words)
}

func (e *ffmpegEncoder) discard() {
	if e.cmd != nil {
		// The film is dropped, so how ffmpeg ends is of no interest.
		_ = e.cmd.Process.Kill()
		_ = e.wait()
	}
	e.file.Discard()
}
