package pattern

import (
	"image/color"
	"strconv"
)

// readNetPBM reads the first picture of data, which starts with a magic number.
func readNetPBM(data string, opts Options) (*Pattern, error) {
	s := &netPBMScanner{file: wholeFile(data)}
	h, err := s.header()
	if err != nil {
		return nil, err
	}
	if err := checkPixels(h.width, h.height, opts); err != nil {
		return nil, err
	}
	sample := s.plainSample
	if !h.plain {
		if have := int64(len(s.rest().text)) / h.rowBytes(); have < h.height {
			return nil, fault("the %s is cut short after %d of its %d rows; save it again", h.format, have, h.height)
		}
		sample = s.rawSample
	}
	pixels := newPixelReader(h.format, h.width, h.height, opts)
	var channels [4]uint32
	for range h.height {
		for x := range h.width {
			for i := range h.depth {
				value, err := sample(&h, x)
				if err != nil {
					return nil, err
				}
				if h.format == PBM {
					value ^= 1 // only here is 1 black
				}
				channels[i] = (value*fullScale + uint32(h.maxval/2)) / uint32(h.maxval)
			}
			pixels.add(premultiplied(channels[:h.depth]))
		}
	}
	return pixels.pattern(), s.checkEnd(&h)
}

func (h *netPBMHeader) rowBytes() int64 {
	switch {
	case h.format == PBM:
		return (h.width + 7) / 8
	case h.maxval > 255:
		return 2 * h.width * h.depth
	}
	return h.width * h.depth
}

// rawSample reads a sample of column x. The caller has seen that it is there.
func (s *netPBMScanner) rawSample(h *netPBMHeader, x int64) (uint32, error) {
	start := s.at
	value := uint32(s.file.text[start])
	if h.format == PBM {
		if x%8 == 7 || x == h.width-1 {
			s.at++
		}
		return value >> (7 - x%8) & 1, nil
	}
	if s.at++; h.maxval > 255 {
		value = value<<8 | uint32(s.file.text[s.at])
		s.at++
	}
	if int64(value) > h.maxval {
		return 0, fault("the sample at byte %d is %d, above the header's maximum of %d; correct the header", start, value, h.maxval)
	}
	return value, nil
}

func (s *netPBMScanner) plainSample(h *netPBMHeader, _ int64) (uint32, error) {
	var word span
	if h.format == PBM { // bits need no space between them
		s.skipSpace()
		word = s.rest().first()
		s.at += len(word.text)
	} else {
		word = s.word()
	}
	if word.text == "" {
		return 0, word.fault("the file ends before all %dx%d pixels are given; add the rest or correct the header", h.width, h.height)
	}
	value, err := strconv.ParseUint(word.text, 10, 16)
	if err != nil || int64(value) > h.maxval {
		return 0, word.fault("%s is not a sample; write whole numbers from 0 to %d, with spaces between", word.quoted(), h.maxval)
	}
	return uint32(value), nil
}

// checkEnd allows further pictures, as NetPBM does. Anything else left over
// means a wrong size, which would shear the picture.
func (s *netPBMScanner) checkEnd(h *netPBMHeader) error {
	const excess = "there are more than the header's %dx%d pixels; correct the header"
	switch next := s.word(); {
	case next.text == "", plainNetPBMMagic().MatchString(next.text), rawNetPBMMagic().MatchString(next.text):
		return nil
	case h.plain:
		return next.fault(excess, h.width, h.height)
	}
	return fault(excess, h.width, h.height)
}

// premultiplied takes grey or RGB channels, and then perhaps alpha.
func premultiplied(channels []uint32) color.RGBA64 {
	r, g, b, a := channels[0], channels[0], channels[0], uint32(fullScale)
	if len(channels) >= 3 {
		g, b = channels[1], channels[2]
	}
	if len(channels)%2 == 0 {
		a = channels[len(channels)-1]
	}
	return color.RGBA64{R: uint16(r * a / fullScale), G: uint16(g * a / fullScale), B: uint16(b * a / fullScale), A: uint16(a)}
}
