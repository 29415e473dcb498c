package cli

import (
	"fmt"
	"math"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/music"
)

type musicVoiceReport struct {
	Name    string `json:"name"`
	Program int    `json:"program"`
	Notes   int    `json:"notes"`
}

type musicReport struct {
	Seed        uint64             `json:"seed"`
	Preset      string             `json:"preset"`
	Source      music.Source       `json:"source"`
	Rule        string             `json:"rule"`
	Key         string             `json:"key"`
	Mode        string             `json:"mode"`
	Tempo       float64            `json:"tempo"`
	Bars        int                `json:"bars"`
	Seconds     float64            `json:"seconds"`
	Notes       int                `json:"notes"`
	Voices      []musicVoiceReport `json:"voices"`
	Reseeded    []int              `json:"reseeded"` // bars, from 1
	Files       []string           `json:"files"`
	Interrupted bool               `json:"interrupted"`
}

func (f *musicFlags) report(o music.Options, p *music.Piece, written []string) error {
	r := musicReport{
		Seed: o.Seed, Preset: o.Style, Source: o.Source, Rule: o.Rule, Key: p.Scale.KeyName(), Mode: p.Scale.Mode,
		Tempo: p.BPM(), Bars: (p.Steps + music.StepsPerBar - 1) / music.StepsPerBar, Seconds: p.Seconds(p.Steps),
		Notes: len(p.Notes), Reseeded: []int{}, Files: written, Interrupted: len(written) < len(f.outputs),
	}
	for _, v := range p.Voices {
		r.Voices = append(r.Voices, musicVoiceReport{Name: v.Name, Program: v.Program})
	}
	for _, n := range p.Notes {
		r.Voices[n.Voice].Notes++
	}
	for _, step := range p.Reseeds {
		r.Reseeded = append(r.Reseeded, 1+step/music.StepsPerBar)
	}
	if !f.json {
		r.print()
	} else if err := printJSON(r); err != nil {
		return err
	}
	if r.Interrupted {
		fmt.Fprintf(stderr, "Interrupted before %s was written.\n", f.outputs[len(written)])
		return errInterrupted
	}
	return nil
}

func (r musicReport) print() {
	seconds := int(math.Round(r.Seconds))
	fmt.Fprintf(stdout, "Seed %d: %s %s in %s %s, %s at %g bpm (%d:%02d), %s.\n",
		r.Seed, r.Source, words.Clip(r.Rule, 40), r.Key, r.Mode,
		words.Count(int64(r.Bars), "bar"), r.Tempo, seconds/60, seconds%60, words.Count(int64(r.Notes), "note"))
	if len(r.Reseeded) > 0 {
		fmt.Fprintf(stdout, "The automaton died or froze, and was reseeded %s, first in bar %d.\n",
			words.Count(int64(len(r.Reseeded)), "time"), r.Reseeded[0])
	}
	fmt.Fprint(stdout, describePaths(r.Files))
}
