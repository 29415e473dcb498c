//go:build plugin

package ofx

import (
	"math"

	"github.com/formic-lab/formic/live"
)

// What a host asks before it renders.

func (in *instance) clipPreferences(c call) Status {
	c.out.setInt("OfxImageEffectFrameVarying", 1) // or a host would keep one frame for all times
	// Over keeps its clip's kind of alpha, or Mix 0 would change the clip's meaning.
	if in.variant == live.Source {
		c.out.setStrings(premultiplication, "OfxImageAlphaPremultiplied")
	}
	return done
}

func (in *instance) regionOfDefinition(c call) Status {
	a := projectArea(c.effect)
	if in.variant == live.Over || !a.sane() {
		return byDefault
	}
	c.out.setDoubles("OfxImageEffectPropRegionOfDefinition", a.left, a.bottom, a.right, a.top)
	return done
}

// regionsOfInterest asks for the whole clip, since any tile depends on all the ground.
func (in *instance) regionsOfInterest(c call) Status {
	if !in.seeds(c.time()) {
		return byDefault
	}
	a := in.source.area(c.time())
	if !a.sane() {
		a = projectArea(c.effect)
	}
	if !a.sane() {
		return byDefault
	}
	const asked = "OfxImageEffectPropRegionOfInterest"
	c.out.setDoubles("OfxImageClipPropRoI_"+sourceClip,
		min(a.left, c.in.double(asked, 0, a.left)), min(a.bottom, c.in.double(asked, 1, a.bottom)),
		max(a.right, c.in.double(asked, 2, a.right)), max(a.top, c.in.double(asked, 3, a.top)))
	return done
}

func (in *instance) framesNeeded(c call) Status {
	time := c.time()
	if !in.seeds(time) {
		return byDefault
	}
	seed := in.seedTime(time)
	first, last := min(seed, time), max(seed, time)
	c.out.setDoubles("OfxImageClipPropFrameRange_"+sourceClip, first, first, last, last)
	return done
}

func (in *instance) isIdentity(c call) Status {
	if in.mix.double(c.time(), 1) <= 0 {
		c.out.setStrings("OfxPropName", sourceClip)
		c.out.setDoubles("OfxPropTime", c.time())
		return done
	}
	return byDefault
}

// seeds reports whether the ground is read from the clip.
func (in *instance) seeds(time float64) bool {
	return in.variant == live.Over && in.pattern.whole(time, live.Clip) >= live.Clip
}

// seedTime keeps to the clip, so that the default is its first frame in any host.
func (in *instance) seedTime(time float64) float64 {
	const frames = "OfxImageEffectPropFrameRange"
	seed := float64(in.seedFrame.whole(time, 0))
	first := in.source.properties.double(frames, 0, math.Inf(-1))
	last := in.source.properties.double(frames, 1, math.Inf(1))
	if first > last {
		return seed
	}
	return min(max(seed, first), last)
}
