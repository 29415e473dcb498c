package video

import (
	"bytes"
	"image"
)

func rowOf(img *image.RGBA, y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

// A screen remembers the latest frame, so that an encoder works only on what differs in the next.
//
// Most rows of a picture of cells repeat the one above. A row that does so in both frames changes as that
// one does, so it is neither stored nor compared with the last frame.
type screen struct {
	shown   *image.RGBA // but for the rows that repeat
	repeats []bool      // for each row, and one more
	spare   []byte      // for a copy of a row
}

// show takes the next frame, and visits its rows from the top. Visit must make before equal now. Before is
// nil for a row that changes as the one above does. Every byte of the first frame counts as changed.
func (s *screen) show(update Update, visit func(y int, before, now []byte)) {
	frame, first := update.RGBA, s.shown == nil
	if first {
		s.shown, s.repeats = image.NewRGBA(frame.Rect), make([]bool, frame.Rect.Dy()+1)
	}
	unchanged := func(y int) bool { return !first && update.Unchanged != nil && update.Unchanged(y) }
	var above []byte // what the row above held in the last frame
	for y := range frame.Rect.Dy() {
		before, now := rowOf(s.shown, y), rowOf(frame, y)
		repeated := s.repeats[y]
		if unchanged(y) && (y == 0 || unchanged(y-1)) {
			if !repeated {
				above = before
			}
			visit(y, nil, now)
			continue
		}
		s.repeats[y] = y > 0 && bytes.Equal(now, rowOf(frame, y-1))
		switch {
		case s.repeats[y] && (repeated || first):
			before = nil
		case first:
			for i, b := range now {
				before[i] = ^b
			}
		case repeated:
			copy(before, above)
		case s.repeats[y+1]:
			s.spare = append(s.spare[:0], before...)
			above = s.spare
		}
		visit(y, before, now)
	}
}

// sameLenPortable returns the bytes of the whole pixels with which two rows both begin.
func sameLenPortable(a, b []byte) (n int) {
	const block = 128
	for n+block <= len(a) && bytes.Equal(a[n:n+block], b[n:n+block]) {
		n += block
	}
	for n < len(a) && [4]byte(a[n:]) == [4]byte(b[n:]) {
		n += 4
	}
	return n
}
