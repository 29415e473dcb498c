package pattern

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/bits"

	"github.com/klauspost/compress/zlib"
)

// WritePNG writes the pixels that [png.Encode] would, several times as fast. It tries two filters, not
// five, and searches hard for repeats only in a picture that has many.
func WritePNG(w io.Writer, img image.Image) error {
	rows := newPNGRows(img)
	if rows == nil {
		return png.Encode(w, img)
	}
	if _, err := io.WriteString(w, pngMagic); err != nil {
		return err
	}
	size := img.Bounds().Size()
	header := binary.BigEndian.AppendUint64(nil, uint64(size.X)<<32|uint64(size.Y))
	if _, err := (pngChunks{w, "IHDR"}).Write(append(header, byte(rows.depth), rows.kind, 0, 0, 0)); err != nil {
		return err
	}
	if paletted, ok := img.(*image.Paletted); ok {
		if err := writePalette(w, paletted.Palette); err != nil {
			return err
		}
	}
	data := bufio.NewWriterSize(pngChunks{w, "IDAT"}, 1<<16)
	packer, _ := zlib.NewWriterLevel(data, rows.effort(size.Y)) // only a bad level makes it fail
	clear(rows.here)
	for y := range size.Y {
		if _, err := packer.Write(rows.filtered(y)); err != nil {
			return err
		}
	}
	if err := cmp.Or(packer.Close(), data.Flush()); err != nil {
		return err
	}
	_, err := pngChunks{w, "IEND"}.Write(nil)
	return err
}

// pngChunks makes a chunk of each write.
type pngChunks struct {
	w    io.Writer
	kind string
}

func (c pngChunks) Write(body []byte) (int, error) {
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	chunk = append(append(chunk, c.kind...), body...)
	_, err := c.w.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
	return len(body), err
}

func writePalette(w io.Writer, palette color.Palette) error {
	var colours, alphas []byte
	needed := 0
	for i, c := range palette {
		straight := color.NRGBAModel.Convert(c).(color.NRGBA)
		colours, alphas = append(colours, straight.R, straight.G, straight.B), append(alphas, straight.A)
		if straight.A != 0xff {
			needed = i + 1
		}
	}
	_, err := pngChunks{w, "PLTE"}.Write(colours)
	if err == nil && needed > 0 {
		_, err = pngChunks{w, "tRNS"}.Write(alphas[:needed])
	}
	return err
}

// PNG's numbers for kinds of pixel, and for filters.
const (
	pngRGB, pngPaletted, pngRGBA = 2, 3, 6
	pngSub, pngUp                = 1, 2
)

// pngRows turns a picture into the rows of a file. Each buffer has a word of zeros before its row, and one after.
type pngRows struct {
	kind            byte
	depth           int // bits a sample
	back            int // bytes from a pixel to the one on its left; 0 for a palette, whose numbers have no slope
	length          int // bytes a row
	read            func(to []byte, y int)
	above, here     []byte
	byLeft, byAbove []byte // the row less the pixels on its left, and less those above
}

// newPNGRows returns nil for a kind of picture that formic does not draw.
func newPNGRows(img image.Image) *pngRows {
	width := img.Bounds().Dx()
	r := &pngRows{depth: 8}
	trueColour := func(pix []byte, stride int, opaque bool, convert func(to, from []byte)) {
		r.kind, r.back = pngRGBA, 4
		if opaque {
			r.kind, r.back, convert = pngRGB, 3, dropAlpha
		}
		r.length = r.back * width
		r.read = func(to []byte, y int) { convert(to, pix[y*stride:][:4*width]) }
	}
	switch img := img.(type) {
	case *image.RGBA:
		trueColour(img.Pix, img.Stride, img.Opaque(), straighten)
	case *image.NRGBA:
		trueColour(img.Pix, img.Stride, img.Opaque(), func(to, from []byte) { copy(to, from) })
	case *image.Paletted:
		if len(img.Palette) == 0 || len(img.Palette) > 256 {
			return nil
		}
		for r.depth > 1 && len(img.Palette) <= 1<<(r.depth/2) {
			r.depth /= 2
		}
		r.kind, r.length = pngPaletted, (width*r.depth+7)/8
		padded := make([]byte, (width+7)&^7)
		r.read = func(to []byte, y int) {
			copy(padded, img.Pix[y*img.Stride:][:width])
			packIndices(to, padded, r.depth)
		}
	}
	if r.read == nil || img.Bounds().Empty() {
		return nil
	}
	for _, buffer := range []*[]byte{&r.above, &r.here, &r.byLeft, &r.byAbove} {
		*buffer = make([]byte, 8+r.length+8)
	}
	return r
}

func dropAlpha(to, from []byte) {
	for ; len(from) >= 4; to, from = to[3:], from[4:] {
		binary.LittleEndian.PutUint32(to, binary.LittleEndian.Uint32(from))
	}
}

// straighten undoes the multiplying of colours by alpha.
func straighten(to, from []byte) {
	for to = to[:copy(to, from)]; len(to) >= 4; to = to[4:] {
		switch alpha := uint32(to[3]); alpha {
		case 0xff:
		case 0:
			clear(to[:3])
		default:
			for i, value := range to[:3] {
				to[i] = byte(uint32(value) * 0xffff / alpha >> 8)
			}
		}
	}
}

// packIndices keeps so many bits of each byte. It joins eight of them in pairs, then fours, then all.
func packIndices(to, from []byte, depth int) {
	d := uint(depth)
	pairs, fours := (uint64(1)<<(2*d)-1)*0x0001000100010001, (uint64(1)<<(4*d)-1)*0x0000000100000001
	for ; len(from) >= 8; to, from = to[d:], from[8:] {
		v := binary.BigEndian.Uint64(from)
		v = (v | v>>((8-d)&63)) & pairs
		v = (v | v>>((16-2*d)&63)) & fours
		binary.BigEndian.PutUint64(to, (v|v>>((32-4*d)&63))<<((64-8*d)&63))
	}
}

// filtered returns a filter's number and the row under it. The row that it was last asked for counts as the one above.
func (r *pngRows) filtered(y int) []byte {
	r.above, r.here = r.here, r.above
	r.read(r.here[8:], y)
	here := r.here[8:]
	clear(here[r.length:])
	best, filter := r.byAbove, byte(pngUp)
	switch changes := subtract(r.byAbove[8:], here, r.above[8:]); {
	case changes == 0:
	case r.back == 0:
		best, filter = r.byLeft, 0
		copy(best, r.here)
	case subtract(r.byLeft[8:], here, r.here[8-r.back:]) <= changes:
		best, filter = r.byLeft, pngSub
	}
	best[7] = filter
	return best[7 : 8+r.length]
}

// subtract takes bytes from bytes, in whole words, and counts the results that are not zero.
func subtract(to, a, b []byte) (changes int) {
	const high = 0x8080808080808080
	for i := 0; i+8 <= len(a); i += 8 {
		x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:i+8])
		v := ((x | high) - y&^high) ^ (x^^y)&high
		binary.LittleEndian.PutUint64(to[i:i+8], v)
		changes += bits.OnesCount64(((v&^high + ^uint64(high)) | v) & high)
	}
	return changes
}

// effort picks a level of compression from some of the rows. Level 7 makes a flat picture a third of the size
// that 6 does. A busy one it makes hardly smaller, and takes five times as long.
func (r *pngRows) effort(height int) int {
	bytes, busy := 0, 0
	for y := 1; y < height; y += 37 {
		r.filtered(y - 1)
		row := r.filtered(y)
		bytes += len(row)
		for _, b := range row {
			busy += int(min(b, 1))
		}
	}
	if 4*busy > bytes {
		return 6
	}
	return 7
}
