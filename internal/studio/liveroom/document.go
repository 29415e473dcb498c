package liveroom

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

const (
	// A link holds a take only within these.
	maxLinkedTime = time.Hour
	maxLinkedCues = 4000 // bytes
	// linkedBreak parts the lines of cues in a link.
	linkedBreak = "/"

	unsaid time.Duration = -1
)

// A draft is what a link or a document has said of the take. Controls that are set meanwhile are its start, not cues.
type draft struct {
	linked       []cue.Cue
	lines, heard string // of the whole take, which stands in for the link's
	moment, end  time.Duration
	playing      bool
}

var order = sync.OnceValue(func() []string {
	var controls []string
	for _, c := range livetool.Controls[live.Over] {
		controls = append(controls, c.Key)
	}
	slices.Sort(controls) // which puts a typed rule after the choice that clears it
	return slices.Concat([]string{"preset", "clip", "sound", "cues"}, controls,
		[]string{"duration", "moment", "take-parts", "take"})
})

func (r *room) Order() []string { return order() }

// draftSettings are those that only a link or a document has.
func (r *room) draftSettings() setting.Table {
	d := r.draft
	text := func(name string, to *string, most int) setting.Setting {
		return setting.Custom(name, nil, func(text string) error {
			if len(*to)+len(text) > most {
				return errors.New("it is too long")
			}
			*to += text
			return nil
		})
	}
	clock := func(name string, to *time.Duration, most time.Duration) setting.Setting {
		return setting.Custom(name, nil, func(text string) error {
			at, err := cue.ParseTime(text)
			if at > most {
				return errTooLate
			}
			if err == nil {
				*to = at
			}
			return err
		})
	}
	return setting.Table{
		setting.Custom("cues", nil, r.setCues),
		setting.Custom("take-parts", nil, r.setParts),
		text("take", &d.lines, maxTake),
		text("take-heard", &d.heard, maxTake),
		text("cues-name", &r.cuesName, 1000),
		text("preset-name", &r.presetName, 1000),
		clock("duration", &d.moment, maxLinkedTime),
		clock("moment", &d.moment, cue.MaxTime),
		clock("until", &d.end, cue.MaxTime),
		setting.Custom("playing", nil, func(text string) error {
			d.playing = text == "on"
			return nil
		}),
		setting.Of(&r.overlay, "overlay", setting.OnOff(), ""),
	}
}

var errTooLate = errors.New("a link goes at most an hour into a take")

func (r *room) setCues(text string) error {
	if len(text) > maxLinkedCues {
		return fmt.Errorf("a link holds %d bytes of cues: open a cue file instead", maxLinkedCues)
	}
	sheet, err := r.readCues(strings.ReplaceAll(text, linkedBreak, "\n"))
	if err != nil {
		return err
	}
	if sheet.End > maxLinkedTime {
		return errTooLate
	}
	r.start = live.Defaults(r.start.Variant())
	r.draft.linked, r.draft.moment = sheet.Cues, sheet.End
	return nil
}

func (r *room) setParts(ids string) error {
	files, err := stage.Files(r.host, ids)
	var lines strings.Builder
	for _, file := range files {
		if lines.Len()+len(file.Data) > maxTake {
			return errTooLong
		}
		lines.Write(file.Data)
	}
	r.draft.lines = lines.String()
	return err
}

// Opened implements [stage.Opener]: it begins the first take.
func (r *room) Opened() error {
	d := r.draft
	r.draft, r.playing = nil, d.playing
	if r.overlay {
		d.moment, r.playing = max(d.moment, 0), true
	} else if d.moment == unsaid {
		d.moment, r.playing = goodMoment(r.start), !r.host.View().Calm
	}
	r.begin(r.start, cue.Sheet{Cues: d.linked, End: d.end, Ends: d.end > 0}, d.moment)
	if d.lines == "" {
		return nil
	}
	if err := r.perform(d.lines+d.heard, d.moment); err != nil {
		return fmt.Errorf("the take is left out: %w", err)
	}
	if d.heard != "" {
		r.lasting = min(r.lasting, len(d.lines))
	}
	return nil
}

func (r *room) Settings() []stage.Setting {
	var link stage.List
	link.AddIf(r.card.key != opening, "preset", r.card.key)
	link = append(link, r.linkedTake()...)
	link = append(link, r.overOnly...)
	link = append(link, stage.LinkOf(r.options.Table(), usualOptions.Table())...)
	link.AddIf(len(r.midi.list) > 0, "midi", r.midi.String())
	private := r.private()
	if slices.ContainsFunc(link, func(s stage.Setting) bool { return s.Name == "cues" }) {
		private.Spare("take")
	}
	return append(link.Work("the MIDI mappings", "midi"), private...)
}

// overlayLink returns the settings of the source as it is set now, for the page that shows it alone.
func (r *room) overlayLink() (link stage.List) {
	source := r.card.forms[live.Source]
	s := source
	apply(&s, r.changes())
	link.Add("preset", r.card.key)
	link = append(link, stage.LinkOf(differences(source, s), nil)...)
	link.Add("size", r.options.Table().Find("size").Get())
	return link
}

func (r *room) hasMedia() bool { return r.clip != nil || r.sound != nil }

// asOpened reports whether a new room with these settings would be at this moment too.
func (r *room) asOpened() bool {
	return !r.playing && r.host.View().Calm && !r.cued() && r.moment() == goodMoment(r.start)
}

// linkedTake returns the take and the moment if a link can hold them, and otherwise the controls as they are.
func (r *room) linkedTake() stage.List {
	now := cue.FormatTime(r.moment())
	exact := !r.hasMedia() && !r.tooLong && r.moment() <= maxLinkedTime
	lines, end := r.whole.Lines(), now+" end"
	if exact && r.cued() && len(lines)+len(end) <= maxLinkedCues && !strings.Contains(lines, linkedBreak) {
		return stage.List{{Name: "cues", Value: strings.ReplaceAll(lines, "\n", linkedBreak) + end, Passing: true}}
	}
	link := r.changes()
	for i := range link {
		link[i].Passing = r.cued() && !r.tooLong // a replay turns them
	}
	link.AddIf(exact && !r.cued() && !r.asOpened(), "duration", now)
	return link.Passing("duration")
}

// private returns what no link holds.
func (r *room) private() (list stage.List) {
	if c := r.clip; c != nil {
		list.Add("clip", c.kind+" "+c.id+" "+c.name)
	}
	if s := r.sound; s != nil {
		list.Add("sound", s.id+" "+s.name)
	}
	if lines := r.whole.Lines(); r.cued() && !r.tooLong {
		for at := partSize * len(r.parts); at+partSize <= r.lasting; at += partSize {
			r.parts = append(r.parts, r.host.Keep("take", []byte(lines[at:at+partSize])))
		}
		list.AddFiles("take-parts", r.parts...)
		list.Add("take", lines[partSize*len(r.parts):r.lasting])
		list.AddIf(r.lasting < len(lines), "take-heard", lines[r.lasting:])
	}
	list.AddIf(r.cuesName != "", "cues-name", r.cuesName)
	list.AddIf(r.presetName != "", "preset-name", r.presetName)
	list.AddIf(!r.asOpened() && !r.tooLong, "moment", cue.FormatTime(r.moment()))
	list.AddIf(r.sheet.Ends && r.sheet.End > r.moment(), "until", cue.FormatTime(r.sheet.End))
	list.AddIf(r.playing, "playing", "on")
	for i := range list {
		list[i].Private = true
	}
	list.Passing("take-heard", "moment", "until", "playing")
	return list.Work("the clip", "clip").Work("the sound", "sound").Work("the take", "take")
}
