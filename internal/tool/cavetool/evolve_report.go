package cavetool

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/evolve"
	"github.com/formic-lab/formic/level/export"
)

type evolveReport struct {
	Seed        uint64       `json:"seed"`
	Width       int          `json:"width"`
	Height      int          `json:"height"`
	Openness    [2]float64   `json:"openness"`
	Path        evolve.Range `json:"path"`
	DeadEnds    evolve.Range `json:"dead_ends"`
	Spent       int          `json:"maps"`
	Unseen      int          `json:"unseen"`
	Rules       []evolveRow  `json:"rules"`
	FourFive    evolveRow    `json:"four_five"`
	Files       []string     `json:"files"`
	Interrupted bool         `json:"interrupted"`

	wrote string // a line for each file
}

// An evolveRow has a rule's shares and means over the unseen seeds.
type evolveRow struct {
	Name      string      `json:"name"`
	File      string      `json:"file,omitempty"`
	Connected float64     `json:"connected"`
	Playable  float64     `json:"connected_and_open"`
	OnTarget  float64     `json:"on_target"`
	Floor     float64     `json:"floor_share"`
	Path      float64     `json:"path_length"`
	DeadEnds  float64     `json:"dead_ends"`
	Rule      evolve.Rule `json:"rule"`
}

func newEvolveRow(name string, rule evolve.Rule, v evolve.Survey) evolveRow {
	mean := func(sum int) float64 { return float64(sum) / float64(v.Maps) }
	return evolveRow{
		Name: name, Rule: rule, Connected: mean(v.Connected), Playable: mean(v.Playable), OnTarget: mean(v.OnTarget),
		Floor: mean(v.Floor) / 1e4, Path: mean(v.Path), DeadEnds: mean(v.DeadEnds),
	}
}

func newEvolveReport(s evolve.Search, found []evolve.Found, fourFive evolve.Survey) *evolveReport {
	t := s.Targets
	r := &evolveReport{
		Seed: s.Seed, Width: t.Width, Height: t.Height, Path: t.Path, DeadEnds: t.DeadEnds, Unseen: s.Unseen,
		Openness: [2]float64{float64(t.Floor[0]) / 1e4, float64(t.Floor[1]) / 1e4},
		FourFive: newEvolveRow("4-5 rule", evolve.FourFive(), fourFive), Files: []string{},
	}
	for i, f := range found {
		r.Rules = append(r.Rules, newEvolveRow(fmt.Sprint("rule ", i+1), f.Rule, f.Survey))
	}
	return r
}

// noteFiles adds what was written with one of the rules.
func (r *evolveReport) noteFiles(rule int, paths []string, lines string) {
	r.Files = append(r.Files, paths...)
	r.wrote += lines
	for _, path := range paths {
		if safefile.Extension(path) == ".json" {
			r.Rules[rule].File = path
		}
	}
}

func (r *evolveReport) rows() []evolveRow { return append(slices.Clone(r.Rules), r.FourFive) }

func (r *evolveReport) String() string {
	var text strings.Builder
	if r.Interrupted {
		text.WriteString("Interrupted: these are the best rules so far.\n")
	}
	fmt.Fprintf(&text, "Seed %d bred on %s of %d×%d. On %s, with no repair:\n\n",
		r.Seed, words.Count(r.Spent, "map"), r.Width, r.Height, words.Count(r.Unseen, "unseen seed"))
	open := fmt.Sprintf("and %.4g-%.4g%% floor", 100*r.Openness[0], 100*r.Openness[1])
	fmt.Fprintf(&text, "          connected  %s  all targets  floor   path  dead ends\n", open)
	for _, row := range r.rows() {
		fmt.Fprintf(&text, "%-8s  %8.1f%%  %*.1f%%  %10.1f%%  %4.0f%%  %5.0f  %9.0f\n", row.Name,
			100*row.Connected, len(open)-1, 100*row.Playable, 100*row.OnTarget, 100*row.Floor, row.Path, row.DeadEnds)
	}
	if !slices.ContainsFunc(r.Rules, func(row evolveRow) bool { return row.OnTarget >= 0.5 }) {
		text.WriteString("\nNo rule meets every target on most maps: raise --budget, or widen the targets.\n")
	}
	if r.wrote != "" {
		text.WriteString("\n" + r.wrote)
	}
	if file := r.Rules[0].File; file != "" {
		fmt.Fprintf(&text, "Try: formic cave --rule %s --size %dx%d\n", file, r.Width, r.Height)
	}
	return text.String()
}

// sheet draws a row of maps for each rule: those of the first unseen seeds.
func (r *evolveReport) sheet() (image.Image, error) {
	const across, gap, caption = 5, 12, 30
	scale := max(256/max(r.Width, r.Height), 1)
	cell := image.Pt(r.Width*scale+gap, r.Height*scale+caption)
	img := image.NewRGBA(image.Rect(0, 0, max(gap+across*cell.X, 720), gap+len(r.rows())*cell.Y))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for y, row := range r.rows() {
		pen := font.Drawer{Dst: img, Src: image.Black, Face: inconsolata.Bold8x16, Dot: fixed.P(gap, y*cell.Y+caption-7)}
		pen.DrawString(fmt.Sprintf("%s: %.1f%% connected, %.0f%% floor, path %.0f, %.0f dead ends",
			row.Name, 100*row.Connected, 100*row.Floor, row.Path, row.DeadEnds))
		for x := range across {
			m, err := row.Rule.Grow(context.Background(), r.Width, r.Height, uint64(x+1))
			if err != nil {
				return nil, err
			}
			tile := export.Picture(markPockets(m), scale)
			draw.Draw(img, tile.Rect.Add(image.Pt(gap+x*cell.X, caption+y*cell.Y)), tile, image.Point{}, draw.Src)
		}
	}
	return img, nil
}

// markPockets gives a map the ends of its largest region, and picks out the floor that is cut off from that.
func markPockets(m *level.Map) export.Level {
	main := m.Clone()
	main.KeepLargest()
	main.PlaceEnds()
	m.Start, m.Exit = main.Start, main.Exit
	marked := export.Level{Map: m}
	for y := range m.Height {
		for x := range m.Width {
			if m.Wall(x, y) != main.Wall(x, y) {
				marked.Way = append(marked.Way, image.Pt(x, y))
			}
		}
	}
	return marked
}
