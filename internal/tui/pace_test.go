package tui

import (
	"testing"
	"time"
)

func TestSpeedIsKept(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 7, 500, 1e6} {
		r := newRig(t, &fake{cost: 10 * time.Nanosecond}, Options{Speed: speed})
		r.play(10 * time.Second)
		r.wantStep(int64(9.7*speed), int64(10.1*speed))
		if most := 2 + min(int(10*speed), 300); r.subject.draws > most {
			t.Errorf("%d pictures at %v steps a second, want at most %d", r.subject.draws, speed, most)
		}
	}
}

func TestBatchesFillAFrame(t *testing.T) {
	for speed, shown := range map[float64]string{fullSpeed: "max (1M/s)", 1e9: "1G/s (1M/s)"} {
		r := newRig(t, &fake{cost: time.Microsecond}, Options{Speed: speed})
		r.play(2 * time.Second)
		r.wantStep(1.8e6, 2.1e6)
		r.wantShown(shown)
		if took := time.Duration(r.subject.longest) * time.Microsecond; took > frameTime || took < frameTime*9/10 {
			t.Errorf("the longest batch took %v, want about %v", took, frameTime)
		}
		r.keys("-")
		r.play(time.Second)
		if r.pace.speed > 1e6 {
			t.Errorf("slower gave %v, which the machine cannot reach", r.pace.speed)
		}
	}
}

func TestBatchesShrinkWhenStepsGrowDear(t *testing.T) {
	r := newRig(t, &fake{cost: time.Microsecond}, Options{Speed: fullSpeed})
	r.play(time.Second)
	r.subject.cost = time.Second
	r.play(time.Second)
	r.subject.longest = 0
	r.play(5 * time.Second)
	if r.subject.longest != 1 {
		t.Errorf("a batch of %d one-second steps", r.subject.longest)
	}
}

func TestFreeStepsDoNotOverflow(t *testing.T) {
	p := newPace(fullSpeed, false, time.Time{})
	for range 100 {
		p.learn(result{job: job{steps: p.take(time.Time{})}})
	}
	if p.limit != largestBatch {
		t.Errorf("the limit is %d, want %d", p.limit, int64(largestBatch))
	}
}

func TestSpeedKeys(t *testing.T) {
	r := newRig(t, &fake{}, Options{Speed: 3})
	r.keys("space")
	for _, press := range [][2]string{
		{"-", " 2/s"}, {"-", " 1/s"}, {"-", " 1/s"}, {"+", " 2/s"}, {"=", " 5/s"},
		{"m", " max "}, {"+", " max "}, {"-", " 5G/s"}, {"+", " max "},
	} {
		r.keys(press[0])
		r.wantShown(press[1])
	}
}

func TestBatchesOutgrowAFrameIfTheSubjectLeaps(t *testing.T) {
	r := newRig(t, &fake{cost: time.Microsecond}, Options{Speed: fullSpeed, Leaps: true})
	r.play(2 * time.Second)
	if took := time.Duration(r.subject.longest) * time.Microsecond; took < 4*frameTime || took > longestOverrun {
		t.Errorf("the longest batch took %v", took)
	}
}
