package video

import (
	"bufio"
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/internal/safefile"
)

// Delays are in hundredths of a second.
const (
	lastFrameDelay = 200
	// Browsers play any shorter delay as 10.
	shortestDelay = 2
)

const (
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer  = ";"
)

// MaxGIFFPS is the highest rate at which a GIF plays. A faster film keeps its length
// with fewer frames.
const MaxGIFFPS = 100 / shortestDelay

type gifFormat struct{}

func (gifFormat) check(path string, _ Options) error { return safefile.Check(path) }

func (gifFormat) checkSize(size image.Point) error { return checkSides("GIF", size, math.MaxUint16) }

func (gifFormat) start(path string, opts Options) (encoder, error) {
	file, err := safefile.Create(path)
	if err != nil {
		return nil, err
	}
	g := &gifEncoder{path: path, file: file, out: bufio.NewWriterSize(file, 64<<10), opts: opts, rate: opts.Rate}
	if g.rate.FPS() > MaxGIFFPS {
		g.rate = Rate{MaxGIFFPS, 1}
	}
	return g, nil
}

// A gifEncoder writes each frame as a patch over the one before. It holds one
// encoded frame back, because the delay comes first and the last one is longer.
type gifEncoder struct {
	path       string
	file       *safefile.File
	out        *bufio.Writer
	opts       Options
	rate       Rate // at which the file plays
	added      int64
	kept       int64
	skipped    image.RGBA // the latest frame if it was left out, or else no bytes
	patch      patch
	compressor compressor
	compressed []byte
	held       []byte
}

// add keeps the film's first frame, and then the last to begin within each frame of the file.
func (g *gifEncoder) add(frame Update) error {
	if len(g.skipped.Pix) > 0 {
		frame.Unchanged = nil // it is not since the last that was kept
	}
	place := g.place(g.added)
	g.added++
	g.skipped.Pix = g.skipped.Pix[:0]
	if g.kept == 0 || place > 0 && place < g.place(g.added) {
		return g.keep(frame)
	}
	g.skipped = image.RGBA{Pix: append(g.skipped.Pix, frame.Pix...), Stride: frame.Stride, Rect: frame.Rect}
	return nil
}

// place returns the frame of the file during which a frame of the film begins.
func (g *gifEncoder) place(frame int64) int64 {
	if g.rate == g.opts.Rate {
		return frame
	}
	return frame * MaxGIFFPS * int64(g.opts.Rate.Seconds) / int64(g.opts.Rate.Frames)
}

func (g *gifEncoder) keep(frame Update) error {
	var err error
	if g.held == nil {
		err = g.writeHeader(frame.Rect.Size())
	} else {
		err = g.writeHeld(g.heldDelay())
	}
	if err != nil {
		return err
	}
	g.kept++
	g.patch.cut(frame)
	g.held = g.appendPatch(g.held[:0])
	return nil
}

func (g *gifEncoder) finish(aside bool) (string, error) {
	if len(g.skipped.Pix) > 0 {
		if err := g.keep(Update{RGBA: &g.skipped}); err != nil {
			return "", err
		}
	}
	delay := lastFrameDelay
	if g.opts.NoPause {
		delay = g.heldDelay()
	}
	g.held = append(g.held, gifTrailer...)
	if err := g.writeHeld(delay); err != nil {
		return "", err
	}
	if err := g.out.Flush(); err != nil {
		return "", err
	}
	return commit(g.file, g.path, aside)
}

func (g *gifEncoder) discard() { g.file.Discard() }

// heldDelay rounds the times at which frames begin, so that errors do not add up.
func (g *gifEncoder) heldDelay() int {
	begins := func(frame int64) int64 { return frame * 100 * int64(g.rate.Seconds) / int64(g.rate.Frames) }
	return int(begins(g.kept) - begins(g.kept-1))
}

func (g *gifEncoder) writeHeader(size image.Point) error {
	const eightBitsNoGlobalPalette = 0x70
	b := appendPoint([]byte("GIF89a"), size)
	b = append(b, eightBitsNoGlobalPalette, 0, 0)
	_, err := g.out.Write(append(b, loopForever...))
	return err
}

// writeHeld writes the held frame after its graphic control extension.
func (g *gifEncoder) writeHeld(delay int) error {
	const leaveInPlace, hasTransparency = 0x04, 0x01
	flags := byte(leaveInPlace)
	if g.patch.transparent {
		flags |= hasTransparency
	}
	b := append(g.out.AvailableBuffer(), 0x21, 0xf9, 4, flags, byte(delay), byte(delay>>8), transparentIndex, 0)
	_, err := g.out.Write(append(b, g.held...))
	return err
}

// appendPatch appends the patch's image descriptor, palette and pixels.
func (g *gifEncoder) appendPatch(b []byte) []byte {
	const imageSeparator, hasPalette = 0x2c, 0x80
	p := &g.patch
	indexBits := max(2, bits.Len(uint(len(p.palette)-1)))
	b = append(b, imageSeparator)
	b = appendPoint(b, p.rect.Min)
	b = appendPoint(b, p.rect.Size())
	b = append(b, hasPalette|byte(indexBits-1))
	for _, c := range p.palette {
		b = append(b, c.channel(0), c.channel(1), c.channel(2))
	}
	b = append(b, make([]byte, 3*(1<<indexBits-len(p.palette)))...)
	b = append(b, byte(indexBits))
	g.compressed = p.compress(g.compressed[:0], &g.compressor, indexBits)
	for block := range slices.Chunk(g.compressed, math.MaxUint8) {
		b = append(append(b, byte(len(block))), block...)
	}
	return append(b, 0)
}

func appendPoint(b []byte, p image.Point) []byte {
	b = binary.LittleEndian.AppendUint16(b, uint16(p.X))
	return binary.LittleEndian.AppendUint16(b, uint16(p.Y))
}
