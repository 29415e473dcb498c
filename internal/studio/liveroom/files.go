package liveroom

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

const (
	presetFile    = "live.toml"
	cuesFile      = "take.cues"
	cueExtensions = ".cues,.csv,.tsv,.txt"
)

var errTooLong = errors.New("this take has too many changes to keep: begin a new take to export it")

func (r *room) openFile(a stage.Action) (err error) {
	name := words.Clip(a.Value, 200)
	switch {
	case a.Name == "preset-file":
		err = r.openPreset(name, a.Data)
	case a.Name != "cues-file":
		return errors.New("the browser has not decoded this file: choose it again")
	case len(a.Data) > maxTake:
		return fmt.Errorf("%s is over %d MiB: use the command line for it", name, maxTake>>20)
	default:
		err = r.perform(bytes.NewReader(a.Data))
		if err == nil {
			r.card, r.cuesName = cards()[0], name
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (r *room) openPreset(name string, data []byte) error {
	preset, err := live.ReadPreset(bytes.NewReader(data))
	if err != nil {
		return err
	}
	opened := newCard("", name, preset)
	s := opened.forms[r.start.Variant()]
	r.card, r.presetName = cards()[0], name
	r.adopt(s)
	// What only Over has waits for a clip.
	r.overOnly = apply(&s, stage.LinkOf(differences(live.Defaults(live.Over), opened.forms[live.Over]), nil))
	return nil
}

func (r *room) readCues(from io.Reader) (cue.Sheet, error) {
	return cue.Parser{Variant: r.start.Variant()}.Read(from)
}

// perform plays cues from the start, and from the defaults.
func (r *room) perform(cues io.Reader) error {
	sheet, err := r.readCues(cues)
	if err == nil {
		r.begin(live.Defaults(r.start.Variant()), sheet)
		r.playing = true
	}
	return err
}

// replay performs the whole take again.
func (r *room) replay() error {
	var cues bytes.Buffer
	if err := r.writeWhole(&cues); err != nil {
		return err
	}
	return r.perform(&cues)
}

// writeCues writes what has been played, which is what the picture shows.
func (r *room) writeCues(w io.Writer) error { return r.writeTake(w, r.take, r.show.Now()) }

// writeWhole also writes what is still to come, part of the way through a sheet.
func (r *room) writeWhole(w io.Writer) error {
	now := r.show.Now()
	take, end := r.take, now
	if rest := slices.IndexFunc(r.sheet.Cues, func(c cue.Cue) bool { return c.At > now }); rest >= 0 {
		// Later cues that change nothing leave no line, and a file must have one.
		take = take.Followed(r.sheet.Cues[rest:])
		if take.Len() > r.take.Len() {
			end = cue.NoEnd
		}
	}
	if r.sheet.Ends && r.sheet.End > now {
		end = r.sheet.End
	}
	return r.writeTake(w, take, end)
}

func (r *room) writeTake(w io.Writer, take *cue.Take, end time.Duration) error {
	if r.tooLong {
		return errTooLong
	}
	command := stage.Command{Args: []string{"live", "--cues", cuesFile}}
	r.addMedia(&command, false)
	return take.Write(w, "Render this with: "+command.String()+" -o take.mp4", end)
}

// save sends a file for the script to download.
func (r *room) save(button string) error {
	name, write := presetFile, r.show.Settings.WritePreset
	if button == "save-cues" {
		name, write = cuesFile, r.writeWhole
	}
	var file bytes.Buffer
	err := write(&file)
	if err == nil {
		r.host.Emit("save", name, file.Bytes())
	}
	return err
}
