package video

import (
	"encoding/binary"
	"math"
)

const (
	displayGamma = 2.4 // of an ordinary film, by BT.1886
	whiteNits    = 203 // how bright white paper is in HDR, by BT.2408
	// knee is the share of white up to which HDR keeps its light. All above fits into the rest.
	knee = 0.6
)

// hdrCurves turn a signal from 0 to 1 into nits, by BT.2100. The keys are ffmpeg's names.
var hdrCurves = map[string]func(float64) float64{"smpte2084": nitsOfPQ, "arib-std-b67": nitsOfHLG}

func nitsOfPQ(signal float64) float64 {
	const m1, m2, c1, c2, c3 = 2610.0 / 16384, 2523.0 / 32, 3424.0 / 4096, 2413.0 / 128, 2392.0 / 128
	p := math.Pow(signal, 1/m2)
	return 10000 * math.Pow(max(p-c1, 0)/(c2-c3*p), 1/m1)
}

// nitsOfHLG is for a screen of 1,000 nits that applies its gamma to each channel.
func nitsOfHLG(signal float64) float64 {
	const a, b, c = 0.17883277, 0.28466892, 0.55991073
	scene := signal * signal / 3
	if signal > 0.5 {
		scene = (math.Exp((signal-c)/a) + b) / 12
	}
	return 1000 * math.Pow(scene, 1.2)
}

// wideGamuts take linear light to the primaries of BT.709.
var wideGamuts = map[string][3][3]float32{
	"bt2020":   {{1.6605, -0.5876, -0.0729}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1188}},
	"smpte432": {{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0982}}, // Display P3
}

// A conversion brings HDR or a wide gamut into BT.709. ffmpeg's filter for that, zscale,
// is missing from many builds.
type conversion struct {
	hdr    bool
	gamut  [3][3]float32
	light  [1 << 12]float32 // of a signal's top bits; white is 1
	signal [1 << 16]uint8   // of light up to white
}

// newConversion takes a film's tags, and returns nil if its colours are right as they are.
func newConversion(transfer, primaries string) *conversion {
	nits, hdr := hdrCurves[transfer]
	gamut, wide := wideGamuts[primaries]
	switch {
	case wide:
	case !hdr:
		return nil
	case primaries == "bt709":
		gamut = [3][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	default:
		gamut = wideGamuts["bt2020"]
	}
	if !hdr {
		nits = func(signal float64) float64 { return whiteNits * math.Pow(signal, displayGamma) }
	}
	c := &conversion{hdr: hdr, gamut: gamut}
	for i := range c.light {
		c.light[i] = float32(nits(float64(i)/float64(len(c.light)-1)) / whiteNits)
	}
	for i := range c.signal {
		c.signal[i] = uint8(math.Round(255 * math.Pow(float64(i)/math.MaxUint16, 1/displayGamma)))
	}
	return c
}

// apply turns RGBA of 16 bits, high byte first, into RGBA of 8.
func (c *conversion) apply(dst, src []byte) {
	for ; len(dst) >= 4; dst, src = dst[4:], src[8:] {
		var in, out [3]float32
		for i := range in {
			in[i] = c.light[binary.BigEndian.Uint16(src[2*i:])>>4]
		}
		for i := range out {
			out[i] = c.gamut[i][0]*in[0] + c.gamut[i][1]*in[1] + c.gamut[i][2]*in[2]
		}
		// One gain for all three keeps a highlight's hue.
		gain, peak := float32(1), max(out[0], out[1], out[2])
		if c.hdr && peak > knee {
			gain = (1 - (1-knee)*(1-knee)/(peak+1-2*knee)) / peak
		}
		for i, light := range out {
			dst[i] = c.signal[min(max(int(light*gain*math.MaxUint16), 0), math.MaxUint16)]
		}
		dst[3] = src[6]
	}
}
