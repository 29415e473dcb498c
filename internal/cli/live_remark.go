package cli

import "github.com/formic-lab/formic/live"

// remark names a flag or control that did nothing for want of another, or returns "".
// Where cues or keys may have changed the settings s on the way, it cannot tell.
func (f *liveFlags) remark(s live.Settings) string {
	given := func(id live.ID) bool { return f.controls.values[id].given }
	switch beats := s.Get(live.RoundsPerBeat) > 0; {
	case f.cues.given || f.watch:
	case f.audio.given && !s.Listens():
		return "The sound did not move the ants: add --audio-burst 500, or --preset flick-on-the-beat.\n"
	case !f.audio.given && s.Get(live.AudioBurst) > 0 && s.Get(live.Speed) == 0 && !beats:
		return "The ants waited for a beat: add --audio FILE, or a --speed.\n"
	case given(live.Tempo) && !beats && s.Get(live.ReseedBars) == 0:
		return "Nothing followed --tempo: add --rounds-per-beat 300, or --reseed-bars 8.\n"
	case given(live.Density) && s.Get(live.Pattern) != live.Soup:
		return "Nothing followed --density: add --pattern soup.\n"
	}
	return ""
}
