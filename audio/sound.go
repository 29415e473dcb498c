// Package audio reads sound files as a stream of samples.
//
// WAV files of whole or floating-point samples need nothing but Go. Everything else,
// a film's sound included, needs ffmpeg on the PATH.
package audio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/formic-lab/formic/internal/ffmpeg"
	"github.com/formic-lab/formic/internal/safefile"
)

// A Sound is a file's channels mixed into one, unless [OpenStereo] keeps two apart.
type Sound struct {
	path     string
	channels int
	layout   layout
	data     *bufio.Reader
	source   io.Closer
}

// Open begins to read a sound. Follow it with [Sound.Close].
func Open(path string) (*Sound, error) { return open(path, 1) }

// OpenStereo is [Open] for a sound that is to be heard: left and right samples come in turn.
// A WAV that has not two channels is still mixed into one.
func OpenStereo(path string) (*Sound, error) { return open(path, 2) }

func open(path string, channels int) (*Sound, error) {
	s := &Sound{path: path, channels: channels}
	err := s.openWAV()
	if errors.Is(err, errNotPlainWAV) {
		err = s.openThroughFFmpeg()
	}
	if err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

func (s *Sound) explain(err error) error { return fmt.Errorf("cannot read %s: %w", s.path, err) }

func (s *Sound) openWAV() error {
	file, err := safefile.Open(s.path)
	if err != nil {
		return err
	}
	var data io.Reader
	if s.layout, data, err = readWAVHeader(bufio.NewReader(file)); err != nil {
		file.Close()
		return err
	}
	if s.layout.channels == s.channels {
		s.layout.channels = 1 // so that none are mixed
	} else {
		s.channels = 1
	}
	return s.begin(data, file)
}

func (s *Sound) openThroughFFmpeg() error {
	s.layout = layout{rate: 48000, channels: 1, width: 4, float: true}
	stream, err := ffmpeg.Start("ffmpeg", append(ffmpeg.Input(s.path),
		"-nostdin", "-map", "0:a:0", "-ac", strconv.Itoa(s.channels), "-ar", strconv.Itoa(s.layout.rate),
		"-f", "f32le", "pipe:1")...)
	if errors.Is(err, ffmpeg.ErrMissing) {
		return fmt.Errorf("%w, or give a PCM WAV, which needs nothing", err)
	} else if err != nil {
		return err
	}
	return s.begin(stream, stream)
}

// begin waits for the first sample, so that a bad file is met before a long run.
func (s *Sound) begin(data io.Reader, source io.Closer) error {
	s.data, s.source = bufio.NewReaderSize(data, 64<<10), source
	_, err := s.data.Peek(s.layout.frameSize())
	if err == nil {
		return nil
	}
	source.Close()
	if errors.Is(err, io.EOF) || errors.Is(err, ffmpeg.ErrNoStream) {
		err = errors.New("it has no samples")
	}
	return fmt.Errorf("%w: give a file with sound in it", err)
}

// Channels returns 1 or 2.
func (s *Sound) Channels() int { return s.channels }

// Rate returns the samples a second in each channel.
func (s *Sound) Rate() int { return s.layout.rate }

// Read fills samples, on a scale of -1 to 1. If the sound ends first, it returns how
// many there were, and [io.EOF].
func (s *Sound) Read(samples []float64) (n int, err error) {
	size := s.layout.frameSize()
	for n < len(samples) && err == nil {
		var data []byte
		data, err = s.data.Peek(min(len(samples)-n, s.data.Size()/size) * size)
		for i := 0; i+size <= len(data); i, n = i+size, n+1 {
			samples[n] = s.layout.mix(data[i : i+size])
		}
		_, _ = s.data.Discard(len(data)) // they are in the buffer
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = s.explain(fmt.Errorf("%w: check that the sound plays", err))
	}
	return n, err
}

// Close releases the file, or ends the ffmpeg that reads it.
func (s *Sound) Close() error { return s.source.Close() }

// Length reads a sound through, since headers only estimate, or count what was cut off.
func Length(path string) (time.Duration, error) {
	s, err := Open(path)
	if err != nil {
		return 0, err
	}
	defer s.Close()
	size, err := io.Copy(io.Discard, s.data)
	if err != nil {
		return 0, s.explain(fmt.Errorf("%w: check that the sound plays", err))
	}
	return time.Duration(math.Round(float64(size/int64(s.layout.frameSize())) / float64(s.layout.rate) * 1e9)), nil
}
