package stage

import "image"

const blockSide = 32

// A mirror is the picture that the page holds.
type mirror struct {
	image.RGBA
}

// changes makes the mirror equal to img, and returns the rectangles that differed,
// as in [update]. Neighbouring blocks of a row are joined.
func (m *mirror) changes(img *image.RGBA) (blocks []int) {
	size := img.Rect.Size()
	fresh := size != m.Rect.Size()
	if fresh {
		m.RGBA = *image.NewRGBA(image.Rectangle{Max: size})
	}
	for top := 0; top < size.Y; top += blockSide {
		height := min(blockSide, size.Y-top)
		joining := false
		for left := 0; left < size.X; left += blockSide {
			width := min(blockSide, size.X-left)
			changed := m.take(img, left, top, width, height) || fresh
			if changed && joining {
				blocks[len(blocks)-2] += width
			} else if changed {
				blocks = append(blocks, left, top, width, height)
			}
			joining = changed
		}
	}
	return blocks
}

// take copies a block of img, and reports whether it differed.
func (m *mirror) take(img *image.RGBA, left, top, width, height int) (changed bool) {
	for y := top; y < top+height; y++ {
		old := m.Pix[y*m.Stride+4*left:][:4*width]
		now := img.Pix[y*img.Stride+4*left:][:4*width]
		if changed || !equal(old, now) {
			changed = true
			copy(old, now)
		}
	}
	return changed
}

// appendPixels appends the pixels of each block in turn.
func (m *mirror) appendPixels(data []byte, blocks []int) []byte {
	for ; len(blocks) > 0; blocks = blocks[4:] {
		left, top, width, height := blocks[0], blocks[1], blocks[2], blocks[3]
		for y := top; y < top+height; y++ {
			data = append(data, m.Pix[y*m.Stride+4*left:][:4*width]...)
		}
	}
	return data
}
