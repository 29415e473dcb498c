package liveroom

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

const (
	maxSide = 1920
	// A link holds a take only within these.
	maxLinkedTime = time.Hour
	maxLinkedCues = 4000 // bytes
	// linkedBreak parts the lines of cues in a link.
	linkedBreak = "/"
)

var frameRates = []string{"24", "25", "30", "50", "60"}

func (r *room) Set(name, value string) error {
	switch name {
	case "preset":
		return r.choose(value)
	case "size":
		return r.setSize(value)
	case "fps":
		if value != "" && !slices.Contains(frameRates, value) {
			return errors.New("use " + words.List(frameRates, "or"))
		}
		r.fps = value
		return nil
	case "duration", "cues":
		return r.setTake(name, value)
	case "midi":
		return r.midi.parse(value)
	case "learn":
		return r.midi.learn(value)
	}
	key, curved := strings.CutSuffix(name, sliderSuffix)
	id, err := live.Find(key)
	if err != nil {
		return err
	} else if curved {
		return r.slide(id, value)
	}
	s := r.settings()
	if over := live.Defaults(live.Over); s.Variant() == live.Source && !inSource(id) {
		if err := over.Parse(id, value); err != nil {
			return err
		}
		c := id.Control(live.Over)
		r.overOnly = append(slices.DeleteFunc(r.overOnly, func(s stage.Setting) bool { return s.Name == c.Key }), stage.Setting{Name: c.Key, Value: c.Format(over.Get(id))})
		return nil
	}
	if id == live.Rule && value == "" {
		return nil // the choice that stands for the typed rule
	} else if err := s.Parse(id, value); err != nil {
		return err
	}
	s.TypedRule = strings.Join(strings.Fields(s.TypedRule), " ") // as a cue has it
	r.play(s)
	return nil
}

func inSource(id live.ID) bool {
	return slices.ContainsFunc(controlsOf[live.Source], func(c live.Control) bool { return c.ID == id })
}

func (r *room) setSize(text string) error {
	sides, err := parse.Size(text)
	if err != nil || len(sides) > 2 || slices.Max(sides) > maxSide || slices.Min(sides) < 16 || slices.Max(sides) > 4*slices.Min(sides) {
		return fmt.Errorf("write pixels, as in 1280x720: 16 to %d a side, and one side at most 4 times the other", maxSide)
	}
	was := r.size
	r.size = image.Pt(int(sides[0]), int(sides[len(sides)-1]))
	// The source's field depends only on the shape.
	if r.show != nil && (was.X*r.size.Y != was.Y*r.size.X || r.clip != nil && was != r.size) {
		r.restart()
	}
	return nil
}

func formatSize(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// setTake takes a link's moment, or its cues.
func (r *room) setTake(name, value string) (err error) {
	start, sheet := r.start, r.sheet
	if name == "duration" {
		sheet.End, err = cue.ParseTime(value)
	} else if start = live.Defaults(start.Variant()); len(value) > maxLinkedCues {
		err = fmt.Errorf("a link holds %d bytes of cues: open a cue file instead", maxLinkedCues)
	} else {
		sheet, err = r.readCues(strings.NewReader(strings.ReplaceAll(value, linkedBreak, "\n")))
	}
	if err != nil {
		return err
	} else if sheet.End > maxLinkedTime {
		return errors.New("a link goes at most an hour into a take")
	}
	if r.show != nil {
		r.playing = false
		r.begin(start, sheet)
	}
	if name == "cues" {
		r.soughtCues = value
	}
	r.start, r.sheet, r.linkedTime = start, sheet, true
	r.seek(sheet.End)
	return nil
}

// differences returns the settings that turn base into s, in order.
func differences(base, s live.Settings) (changes []stage.Setting) {
	for _, c := range controlsOf[s.Variant()] {
		var value string
		switch changed := s.Get(c.ID) != base.Get(c.ID); {
		case c.ID == live.TypedRule && s.TypedRule != base.TypedRule:
			value = s.TypedRule
		case c.ID == live.Rule && (changed || s.TypedRule == "" && base.TypedRule != ""):
			value, base.TypedRule = c.Format(s.Get(c.ID)), "" // choosing a rule clears the typed one
		case changed:
			value = strings.ToLower(c.Format(s.Get(c.ID)))
		default:
			continue
		}
		changes = append(changes, stage.Setting{Name: c.Key, Value: value})
	}
	return changes
}

// linkedCues returns the take as a link has it, if it fits.
func (r *room) linkedCues() (text string, fits bool) {
	if r.lapsed || r.take.Len() > maxLinkedCues {
		return "", false
	}
	var file strings.Builder
	_ = r.take.Write(&file, "", r.show.Now())                          // a Builder cannot fail
	lines := strings.Split(strings.TrimSpace(file.String()), "\n")[2:] // after the version and the remark
	text = strings.Join(lines, linkedBreak)
	return text, len(text) <= maxLinkedCues && !strings.Contains(file.String(), linkedBreak)
}

// Settings holds the moment and the take only at rest, and when they need no file.
func (r *room) Settings() []stage.Setting {
	r.open()
	var link stage.List
	link.AddIf(r.card.key != opening, "preset", r.card.key)
	s, now := r.settings(), r.show.Now()
	if r.seeking {
		now = r.goal // or a reload on the way would cut the take short
	}
	exact := !r.playing && r.clip == nil && r.sound == nil && now <= maxLinkedTime
	cues, fits := "", false
	if r.seeking && len(r.sheet.Cues) > 0 {
		cues, fits = r.soughtCues, true
	} else if exact && r.cued() {
		cues, fits = r.linkedCues()
	}
	if fits {
		link.Add("cues", cues)
	} else {
		link = append(link, differences(r.card.settings(s.Variant()), s)...)
	}
	if exact && !fits && !r.cued() && (now != goodMoment(s) || !r.host.View().Calm) {
		link.Add("duration", cue.FormatTime(now))
	}
	link = append(link, r.overOnly...)
	link.AddIf(r.size != usualSize, "size", formatSize(r.size))
	link.AddIf(r.fps != "", "fps", r.fps)
	link.AddIf(len(r.midi.list) > 0, "midi", r.midi.String())
	return link
}

// carry returns the controls for the other form of the instrument: its own defaults,
// under the preset and whatever has been changed.
func (r *room) carry(to live.Variant) live.Settings {
	now := r.settings()
	if now.Variant() == to {
		return now
	}
	changes, s := append(differences(r.card.settings(now.Variant()), now), r.overOnly...), r.card.settings(to)
	r.overOnly = nil
	for _, change := range changes {
		if id, _ := live.Find(change.Name); to == live.Over || inSource(id) {
			_ = s.Parse(id, change.Value) // the source has no Clip pattern, and keeps its own
		} else {
			r.overOnly = append(r.overOnly, change)
		}
	}
	return s
}
