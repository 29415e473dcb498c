//go:build unix

package main

import (
	"image"
	"math"
	"runtime"
	"time"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/ffgl/gpu"
)

// filmStill is an opaque picture with light and dark parts, to seed from.
func filmStill() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	for i := 0; i < len(img.Pix); i += 4 {
		x, y := float64(i/4%1920), float64(i/4/1920)
		copy(img.Pix[i:], []uint8{uint8(128 + 100*math.Sin(x/150)*math.Cos(y/110)), 90, 60, 255})
	}
	return img
}

// A stage is an instrument that is given 60 frames a second.
type stage struct {
	*live.Instrument
	painter     live.Painter
	frame, clip *image.RGBA
	frames      float64
}

func newStage(v live.Variant, values map[live.ID]float64, frame, clip *image.RGBA) *stage {
	s := &stage{Instrument: live.New(v), painter: live.Painter{Straight: true}, frame: frame, clip: clip}
	for id, value := range values {
		s.Settings.Set(id, value)
	}
	return s
}

func (s *stage) advance() {
	s.Advance(live.Frame{Seconds: s.frames / 60, Width: 1920, Height: 1080, Clip: func() image.Image { return s.clip }})
	s.frames++
}

func (s *stage) draw() {
	s.advance()
	s.painter.Draw(s.frame, &s.Settings, s.Field(), s.clip)
}

// instrument times 1080p frames by turns, over 15 seconds of play.
func instrument(*lab) {
	const batches, batch = 30, 30
	frame, clip := filmStill(), filmStill()
	worst := map[live.ID]float64{live.Ants: 8, live.Speed: 1e6, live.CellSize: 1080}
	longest := map[live.ID]float64{live.Ants: 8, live.Speed: 1e6, live.CellSize: 1080, live.Trail: 1e6}
	shaded, mirror := newStage(live.Source, worst, frame, clip), new(gpu.Mirror)
	works := []struct {
		name  string
		do    func()
		spent time.Duration
	}{
		{name: "plain copy", do: func() { copy(frame.Pix, clip.Pix) }},
		{name: "source, defaults", do: newStage(live.Source, nil, frame, clip).draw},
		{name: "Over, defaults", do: newStage(live.Over, nil, frame, clip).draw},
		{name: "source, worst case", do: newStage(live.Source, worst, frame, clip).draw},
		{name: "Over, worst case", do: newStage(live.Over, worst, frame, clip).draw},
		{name: "worst case in FFGL, GPU aside", do: func() { shaded.advance(); mirror.Follow(shaded.Field(), true) }},
		{name: "worst case, longest trail", do: newStage(live.Source, longest, frame, clip).draw},
	}
	for range batches {
		for i := range works {
			works[i].do() // the first frame sets up, and later ones refill the cache
			began := time.Now()
			for range batch {
				works[i].do()
			}
			works[i].spent += time.Since(began)
		}
	}
	t := newTable("frame\tms\t× copy\tshare of 1/60 s\t÷ target of 40%")
	for _, work := range works {
		seconds := work.spent.Seconds() / (batches * batch)
		copies, share := float64(work.spent)/float64(works[0].spent), 6000*seconds
		t.row("%s\t%.2f\t%.1f\t%.0f%%\t%.2f", work.name, 1e3*seconds, copies, share, share/40)
	}
	t.print()

	small := image.NewRGBA(image.Rect(0, 0, 320, 180))
	hour := newStage(live.Source, nil, small, nil)
	var before, after runtime.MemStats
	hour.draw()
	runtime.ReadMemStats(&before)
	for range 3600 * 60 {
		hour.draw()
	}
	runtime.ReadMemStats(&after)
	t = newTable("\nan hour of frames\tallocations")
	t.row("source, 320×180\t%d", after.Mallocs-before.Mallocs)
	t.print()
}

// stream times formic live -o - into a pipe, beside ffmpeg's bare conversion of as many frames.
func stream(l *lab) {
	const frames = 600
	t := newTable("stream\tms of processor a frame\t× real time at 60\tffmpeg's conversion alone, ms")
	for _, size := range []string{"320x180", "1920x1080"} {
		ours := l.formic("live", "--preset", "swarm", "--size", size, "--fps", "60", "--duration", "10", "-o", "-")
		timings := l.race(append([]string{"sh", "-c", `"$@" | cat >/dev/null`, "sh"}, ours...), []string{
			"ffmpeg", "-f", "lavfi", "-i", "color=r=60:d=10:s=" + size + ",format=rgba", "-vf",
			"scale=out_color_matrix=bt709:flags=area+accurate_rnd,format=yuv420p", "-f", "null", "-",
		})
		t.row("%s\t%.2f\t%.1f\t%.2f", size, 1e3*timings[0].processor/frames, 10/timings[0].seconds,
			1e3*timings[1].processor/frames)
	}
	t.print()
}
