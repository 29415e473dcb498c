package main

// A mutant is a fault: a text that occurs once in a file, and what replaces it.
type mutant struct {
	fault    string
	test     string // the test of plugin/ffgl/hosttest that must catch it
	file     string
	old, new string
}

const shader = "plugin/ffgl/gpu/field.frag"

var mutants = []mutant{
	{"the clock is kept in single precision", "TestTheHostsUnitOfTime", "live/instrument.go",
		"in.seconds = f.Seconds", "in.seconds = float64(float32(f.Seconds))"},
	{"rounds past the limit are walked", "TestRoundsPastTheLimitAreDropped", "live/instrument.go",
		"rounds = min(rounds, in.allowance)", ""},
	{"switching off Audio Reverse keeps the flip", "TestAudioReverseFlipsBetweenTwoFields", "live/instrument.go",
		"in.flipped = in.flipped && s.on(AudioReverse)", ""},
	{"Over seeds from every frame", "TestOverReadsTheClipOnlyToSeed", "live/instrument.go",
		"in.clipAwaited = pattern == Clip && clip == nil", "in.clipAwaited = pattern == Clip"},
	{"Stop At Start overshoots", "TestStopAtStart", "live/instrument.go",
		"n = min(n, in.round)", "n = min(n, in.round+1)"},
	{"rounds are rounded to the nearest", "TestSpeedAtAnyFrameRate", "live/clock.go",
		"math.Floor(", "math.Round("},
	{"a change of speed drops the fraction of a round", "TestAFractionOfARoundOutlivesAChangeOfSpeed", "live/clock.go",
		"since: from, carried: m.owed(from)}", "since: from}"},
	{"a long jump passes time", "TestJumpsPassNoTime", "live/clock.go",
		"longestGap = 1 +", "longestGap = 2 +"},
	{"ants are undone in the order in which they walked", "TestReverse", "live/field.go",
		"for i := len(f.Ants) - 1; i >= 0; i-- {", "for i := range f.Ants {"},
	{"the ant is mirrored", "TestTheHighwayAtTheDefaults", "live/field.go",
		"[4]int32{0, 1, 0, -1}", "[4]int32{0, -1, 0, 1}"},
	{"Cell Size keeps the corner", "TestCellSizeKeepsTheMiddle", "live/field.go",
		"image.Pt(columns/2-old.Columns/2, rows/2-old.Rows/2)", "image.Pt(0, 0)"},
	{"a reseed keeps the trail", "TestReseedClearsTheTrail", "live/ground.go",
		"clear(f.Visited)", ""},
	{"a cell takes the pixel at its edge", "TestOverReadsTheClipOnlyToSeed", "live/ground.go",
		"(2*x+1)", "(2*x)"},
	{"every soup is the first", "TestSeedFixesTheSoups", "live/ground.go",
		"uint64(s.count(Seed)), soup)", "uint64(s.count(Seed)), 0)"},
	{"onsets need a fixed loudness", "TestOnsetsAtAnyLoudness", "live/onset.go",
		"leastRise*peak", "leastRise"},
	{"a steady tone has onsets", "TestNoOnsetsInSilenceOrASteadyTone", "live/onset.go",
		"rising := ", "rising := rise > 0 && !e.sounding || "},
	{"Mix 0 leaves a trace of the ants", "TestMixZeroReturnsTheClip", "live/look.go",
		"own := l.Mix *", "own := max(l.Mix, 0.01) *"},
	{"the hue wheel ends on red again", "TestEachRuleOnTheTorus", "live/look.go",
		"gaps = float64(l.Colours - 1)", "gaps = float64(max(1, l.Colours-2))"},
	{"Speed follows another law", "TestSpeedAtAnyFrameRate", "live/controls.go",
		"[2]float64{1, 1e6}", "[2]float64{2, 1e6}"},
	{"a control is renamed", "TestWhatHostsStore", "live/controls.go",
		`Name: "Show Ants"`, `Name: "Draw Ants"`},
	{"the picture is upside down", "TestEachRuleOnTheTorus", shader,
		"size.y - 1 - at.y", "at.y"},
	{"the gap is twice as wide", "TestAnyResolutionAndGap", shader,
		"gap / 2.0", "gap"},
	{"the trail halves, where it should fall by e", "TestTheTrailFallsByEOverItsLength", shader,
		"exp(", "exp2("},
	{"a painted tile is not uploaded", "TestAnts", "plugin/ffgl/gpu/mirror.go",
		"touched > m.now", "touched > m.now+5000"},
	{"the host's program stays unbound", "TestAnUntidyHost", "plugin/ffgl/gpu/state.c",
		"gl->UseProgram(s->program);", "gl->UseProgram(0);"},
	{"a new context is taken for the old", "TestALostContext", "plugin/ffgl/gpu/canvas.c",
		"return owner[0] == c->owner;", "return true;"},
	{"every frame allocates", "TestSteadyFramesAllocateNothing", "plugin/ffgl/instance.go",
		"frame.Clip = in.readClip", "frame.Clip = in.canvas.ReadClip\nin.readClip = frame.Clip"},
}
