package liveroom

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

const (
	presetFile = "live.toml"
	cuesFile   = "take.cues"
)

var errLapsed = errors.New("this take has too many changes to keep: begin a new take to export it")

func (r *room) openFile(a stage.Action) error {
	s, name := r.settings(), words.Clip(a.Value, 200)
	switch a.Name {
	case "preset-file":
		preset, err := live.ReadPreset(bytes.NewReader(a.Data))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		opened := newCard("", name, preset)
		r.card, r.presetDoc, r.overOnly = cards()[0], name, nil
		r.adopt(opened.settings(s.Variant()))
		// What only Over has waits for a clip.
		for _, change := range differences(live.Defaults(live.Over), opened.settings(live.Over)) {
			if id, _ := live.Find(change.Name); r.clip == nil && !inSource(id) {
				r.overOnly = append(r.overOnly, change)
			}
		}
	case "cues-file":
		if len(a.Data) > maxTake {
			return fmt.Errorf("%s is over %d MiB: use the command line for it", name, maxTake>>20)
		}
		sheet, err := r.readCues(bytes.NewReader(a.Data))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		r.perform(sheet)
		r.card, r.cuesDoc = cards()[0], name
	default:
		return errors.New("the browser has not decoded this file: choose it again")
	}
	return nil
}

func (r *room) readCues(from io.Reader) (cue.Sheet, error) {
	return cue.Parser{Variant: r.start.Variant()}.Read(from)
}

// perform plays cues from the start, and from the defaults.
func (r *room) perform(sheet cue.Sheet) {
	r.begin(live.Defaults(r.start.Variant()), sheet)
	r.playing = true
}

// replay performs the take again. Part of the way through a sheet, the rest of it is kept.
func (r *room) replay() error {
	var cues bytes.Buffer
	if err := r.writeCues(&cues); err != nil {
		return err
	}
	sheet, err := r.readCues(&cues)
	if err != nil {
		return err
	}
	now := r.show.Now()
	if rest := slices.IndexFunc(r.sheet.Cues, func(c cue.Cue) bool { return c.At > now }); rest >= 0 {
		sheet.Cues, sheet.Ends = append(sheet.Cues, r.sheet.Cues[rest:]...), false
	}
	if r.sheet.Ends && r.sheet.End > now {
		sheet.End, sheet.Ends = r.sheet.End, true
	}
	r.perform(sheet)
	return nil
}

func (r *room) writeCues(w io.Writer) error {
	if r.lapsed {
		return errLapsed
	}
	command := stage.Command{Args: []string{"live", "--cues", cuesFile}}
	r.addMedia(&command)
	return r.take.Write(w, "Render this with: "+command.String()+" -o take.mp4", r.show.Now())
}

// save sends a file for the script to download.
func (r *room) save(button string) error {
	name, write := presetFile, r.show.Settings.WritePreset
	if button == "save-cues" {
		name, write = cuesFile, r.writeCues
	}
	var file bytes.Buffer
	err := write(&file)
	if err == nil {
		r.host.Emit("save", name, file.Bytes())
	}
	return err
}
