package video

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
)

// Rectangles in few colours make rows that come to repeat, and cease to.
func TestChangesAddUpToEachFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 60 {
		frame := image.NewRGBA(image.Rect(0, 0, 1+random.IntN(300), 1+random.IntN(12)))
		size := image.Pt(even(frame.Rect.Dx()), even(frame.Rect.Dy())+2*random.IntN(2))
		kept, patched := newPlanes(size, true), image.NewRGBA(frame.Rect)
		var p patch
		for range 12 {
			touched := map[int]bool{}
			update := Update{frame, func(y int) bool { return !touched[y] }}
			for range random.IntN(3) {
				r := image.Rect(random.IntN(330)-20, random.IntN(16)-2, random.IntN(330)-20, random.IntN(16)-2)
				r = r.Intersect(frame.Rect)
				pixel := []byte{99 * byte(random.IntN(3)), 0, 7, 255 * byte(random.IntN(2))}
				for y := r.Min.Y; y < r.Max.Y; y++ {
					touched[y] = true
					copy(rowOf(frame, y)[4*r.Min.X:], bytes.Repeat(pixel, r.Dx()))
				}
			}
			if random.IntN(3) == 0 {
				update.Unchanged = nil
			}
			if !bytes.Equal(kept.of(update), newPlanes(size, true).ofWhole(frame)) {
				t.Fatal("the planes differ from those made afresh")
			}
			p.cut(update)
			for y, row := range p.rows {
				for _, r := range row {
					c := p.palette[r.ink>>24]
					pixel := []byte{c.channel(0), c.channel(1), c.channel(2), 0}
					copy(rowOf(patched, y)[4*r.left:], bytes.Repeat(pixel, int(r.right-r.left)))
				}
			}
			for i, b := range frame.Pix {
				if i%4 != 3 && patched.Pix[i] != b {
					t.Fatalf("the patches miss byte %d", i)
				}
			}
		}
	}
}

func TestSameLenFindsTheFirstChange(t *testing.T) {
	for length := 0; length <= 280; length += 4 {
		for at := range length + 1 {
			a, b := make([]byte, length), make([]byte, length+1)
			b[at] = 1
			if fast, plain := sameLen(a, b), sameLenPortable(a, b); fast != at&^3 || plain != fast {
				t.Fatalf("a change at %d of %d is found at %d and %d", at, length, fast, plain)
			}
		}
	}
}
