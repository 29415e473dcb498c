package musictool

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/output"
)

type voiceReport struct {
	Name       string           `json:"name"`
	Program    int              `json:"program"`
	Notes      int              `json:"notes"`
	Instrument music.Instrument `json:"instrument,omitempty"`
}

type report struct {
	Seed        uint64        `json:"seed"`
	Preset      string        `json:"preset"`
	Source      music.Source  `json:"source"`
	Rule        string        `json:"rule"`
	Key         string        `json:"key"`
	Mode        string        `json:"mode"`
	Tempo       float64       `json:"tempo"`
	Bars        int           `json:"bars"`
	Seconds     float64       `json:"seconds"`
	Notes       int           `json:"notes"`
	Voices      []voiceReport `json:"voices"`
	Reseeded    []int         `json:"reseeded"` // bars, from 1
	Interrupted bool          `json:"interrupted"`
	Metre       string        `json:"metre"`
	Form        string        `json:"form,omitempty"`
	Loop        bool          `json:"loop"`
}

func (j *Job) report(o music.Options, p *music.Piece, interrupted bool) report {
	r := report{
		Seed: o.Seed, Preset: o.Style, Source: o.Source, Rule: o.Rule, Key: p.Scale.KeyName(), Mode: p.Scale.Mode,
		Tempo: p.BPM(), Bars: p.Bars(), Seconds: Seconds(p),
		Metre: p.Metre.String(), Form: o.Form, Loop: p.Loop,
		Notes: len(p.Notes), Reseeded: []int{}, Interrupted: interrupted,
	}
	for _, v := range p.Voices {
		r.Voices = append(r.Voices, voiceReport{Name: v.Name, Program: v.Program, Instrument: v.Instrument})
	}
	for _, n := range p.Notes {
		r.Voices[n.Voice].Notes++
	}
	for _, step := range p.Reseeds {
		r.Reseeded = append(r.Reseeded, 1+step/p.Metre.BarSteps())
	}
	for _, path := range j.outputs.Paths() {
		isThis := func(file output.Written) bool { return file.Path == path }
		if interrupted && !slices.ContainsFunc(j.env.Files.Written(), isThis) {
			fmt.Fprintf(j.env.Stderr, "Interrupted before %s was written.\n", path)
		}
	}
	return r
}

func (r report) String() string {
	length := words.Count(r.Bars, "bar")
	if r.Metre != (music.Metre{}).String() {
		length += " of " + r.Metre
	}
	if r.Form != "" {
		length += " as " + r.Form
	}
	if r.Loop {
		length = "a loop of " + length
	}
	text := fmt.Sprintf("Seed %d: %s %s in %s %s, %s at %.6g bpm (%s), %s.\n",
		r.Seed, r.Source, words.Clip(r.Rule, 40), r.Key, r.Mode,
		length, r.Tempo, Clock(r.Seconds), words.Count(r.Notes, "note"))
	if len(r.Reseeded) > 0 {
		text += fmt.Sprintf("The automaton died or got stuck, and was reseeded %s, first in bar %d.\n",
			words.Count(len(r.Reseeded), "time"), r.Reseeded[0])
	}
	return text
}

// Seconds returns the length of a piece.
func Seconds(p *music.Piece) float64 { return cmp.Or(p.Duration.Seconds(), p.Seconds(p.Steps)) }

// Clock writes a time as minutes and seconds.
func Clock(seconds float64) string {
	whole := int(math.Round(seconds))
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}

// Beat writes the bar and the beat that a step is in.
func Beat(m music.Metre, step int) string {
	return fmt.Sprintf("%d.%d", step/m.BarSteps()+1, step%m.BarSteps()/m.BeatSteps()+1)
}
