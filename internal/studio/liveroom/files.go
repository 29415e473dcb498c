package liveroom

import (
	"bytes"
	"errors"
	"fmt"
	"io"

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
		} else if err := r.perform(a.Data); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		r.card, r.cuesDoc = cards()[0], name
	default:
		return errors.New("the browser has not decoded this file: choose it again")
	}
	return nil
}

// perform plays cues from the start, and from the defaults.
func (r *room) perform(cues []byte) error {
	variant := r.start.Variant()
	sheet, err := cue.Parser{Variant: variant}.Read(bytes.NewReader(cues))
	if err == nil {
		r.begin(live.Defaults(variant), sheet)
		r.playing = true
	}
	return err
}

func (r *room) replay() error {
	var cues bytes.Buffer
	if err := r.writeCues(&cues); err != nil {
		return err
	}
	return r.perform(cues.Bytes())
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
