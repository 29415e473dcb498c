package picture

import "image"

// A span is the pixels of a row from one up to, but not including, another.
type span struct{ from, to int }

func (s span) empty() bool { return s.from >= s.to }

func (s span) union(other span) span {
	if s.empty() {
		return other
	}
	if other.empty() {
		return s
	}
	return span{min(s.from, other.from), max(s.to, other.to)}
}

// spans have one for each row of a picture.
type spans []span

func (s spans) add(r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		s[y] = s[y].union(span{r.Min.X, r.Max.X})
	}
}

// rows returns the part of r from the first row that has a span to the last.
func (s spans) rows(r image.Rectangle) image.Rectangle {
	for s != nil && r.Min.Y < r.Max.Y && s[r.Min.Y].empty() {
		r.Min.Y++
	}
	for s != nil && r.Min.Y < r.Max.Y && s[r.Max.Y-1].empty() {
		r.Max.Y--
	}
	return r
}

func (s spans) overlap(r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if max(s[y].from, r.Min.X) < min(s[y].to, r.Max.X) {
			return true
		}
	}
	return false
}
