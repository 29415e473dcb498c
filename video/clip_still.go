package video

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/formic-lab/formic/internal/safefile"
)

// maxStillPixels bounds what a small file can make us allocate.
const maxStillPixels = 1 << 28

var errNoStill = errors.New("neither PNG nor JPEG")

func (c *Clip) openStill() error {
	file, err := safefile.Open(c.path)
	if err != nil {
		return err
	}
	defer file.Close()
	head, _ := bufio.NewReaderSize(file, 1<<16).Peek(1 << 16) // a short file has a short head
	if tileGrid().Match(head) {
		return errTiled
	}
	return c.decodeStill(file, head)
}

func (c *Clip) decodeStill(file io.ReaderAt, head []byte) (err error) {
	decode, measure := png.Decode, png.DecodeConfig
	isJPEG := bytes.HasPrefix(head, []byte("\xff\xd8\xff"))
	if isJPEG {
		decode, measure = jpeg.Decode, jpeg.DecodeConfig
	} else if !bytes.HasPrefix(head, []byte("\x89PNG")) {
		return errNoStill
	}
	whole := func() io.Reader { return bufio.NewReader(io.NewSectionReader(file, 0, 1<<62)) }
	if config, err := measure(whole()); err == nil && int64(config.Width)*int64(config.Height) > maxStillPixels {
		return fmt.Errorf("at %dx%d it is too large: scale it down", config.Width, config.Height)
	}
	if c.still, err = decode(whole()); err != nil {
		return fmt.Errorf("%w: save the picture again", err)
	} else if c.still.Bounds().Empty() {
		return errors.New("it has no pixels: save the picture again")
	}
	if isJPEG {
		c.still = upright(c.still, orientation(head))
	}
	solid, known := c.still.(interface{ Opaque() bool })
	c.Size, c.Alpha = c.still.Bounds().Size(), !known || !solid.Opaque()
	return nil
}

// cover fills dst with the middle of src.
func cover(dst *image.NRGBA, src image.Image) {
	if src.Bounds() != dst.Rect {
		draw.CatmullRom.Scale(dst, dst.Rect, src, middle(src.Bounds().Size(), dst.Rect.Size()), draw.Src, nil)
		return
	}
	// Drawing would premultiply on the way, and lose the colour of faint pixels.
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			dst.Set(x, y, src.At(x, y))
		}
	}
}

// orientation returns the Exif tag by which a camera says how it was held, or 0.
func orientation(head []byte) int {
	_, tiff, _ := bytes.Cut(head, []byte("Exif\x00\x00"))
	if len(tiff) < 8 {
		return 0
	}
	order := binary.ByteOrder(binary.BigEndian)
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	const entrySize, tag = 12, 0x0112
	for entry := range slices.Chunk(directory[2:min(len(directory), 2+entrySize*int(order.Uint16(directory)))], entrySize) {
		if len(entry) == entrySize && order.Uint16(entry) == tag {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 0
}

func upright(img image.Image, orientation int) image.Image {
	size := img.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	turn, needed := map[int]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if !needed {
		return img
	}
	if turn[0] == 0 {
		size.X, size.Y = size.Y, size.X
	}
	turned := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(turned, turn, img, img.Bounds(), draw.Src, nil)
	return turned
}
