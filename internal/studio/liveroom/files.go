package liveroom

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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
		err = r.openCues(name, a.Data)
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

// openCues plays a file from the start, and from the defaults.
func (r *room) openCues(name string, data []byte) error {
	sheet, err := r.readCues(string(data))
	if err != nil {
		return err
	}
	variant := r.start.Variant()
	sheet.Cues = cue.Unroll(live.Defaults(variant), sheet.Cues)
	lines := cue.NewTake(variant).Followed(sheet.Cues).Lines()
	if len(lines) > maxTake {
		return errors.New("it makes too many changes: use the command line for it")
	}
	if r.cued() && lines != r.whole.Lines() {
		r.host.Lose("the take")
	}
	r.begin(live.Defaults(variant), sheet, 0)
	r.card, r.cuesName, r.playing = cards()[0], name, true
	return nil
}

// writeCues writes what has been played, which is what the picture shows.
func (r *room) writeCues(w io.Writer) error { return r.writeTake(w, r.played, r.show.Now()) }

// writeWhole also writes what is still to come.
func (r *room) writeWhole(w io.Writer) error { return r.writeTake(w, r.whole, r.end()) }

func (r *room) writeTake(w io.Writer, take *cue.Take, end time.Duration) error {
	if err := r.obstacle(); err != nil {
		return err
	}
	command := stage.Command{Args: []string{"live", "--cues", cuesFile}}
	r.addMedia(&command, false)
	return take.Write(w, "Render this with: "+command.String()+" -o take.mp4", end)
}

// save sends a file for the script to download.
func (r *room) save(button string) error {
	name, write := presetFile, new(r.settings()).WritePreset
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
