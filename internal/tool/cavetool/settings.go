package cavetool

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/evolve"
	"github.com/formic-lab/formic/output"
)

// Settings say which cave to make.
type Settings struct {
	Size     setting.Optional[image.Point]
	Seed     string
	Preset   string
	Fill     setting.Optional[float64]
	Rule     string // a spelling, or a file
	Passes   setting.Optional[int]
	Stages   string
	Strip    int
	Connect  cave.Connection
	Corridor int
	Spawn    string // a list of NAME:COUNT
	Solve    bool
	Chunk    setting.Optional[[2]int64]
}

// Defaults returns the settings of a command with no flags.
func Defaults() Settings { return Settings{Corridor: 1} }

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	rule := setting.Path().As("RULE|FILE").Offering("4-5", "cave", "anneal")
	stages := setting.New("STAGES", func(text string) (string, error) {
		_, err := cave.ParseStages(text)
		return text, err
	})
	spawns := setting.New("NAME:COUNT", func(text string) (string, error) {
		_, err := parseSpawns(text)
		return text, err
	})
	chunk := setting.New("X,Y", parse.Chunk).Shown(func(c [2]int64) string { return fmt.Sprintf("%d,%d", c[0], c[1]) })
	return setting.Table{
		setting.Maybe(&s.Size, "size", setting.Flat(), "tiles, such as 128 or 160x120 (default 80x40, or 50 for a chunk)"),
		setting.Of(&s.Preset, "preset", setting.OneOf(PresetNames()...), "start from a recipe above (default classic)"),
		setting.Maybe(&s.Fill, "fill", setting.Share(), "the share of wall in the noise (default 45%)"),
		setting.Of(&s.Rule, "rule", rule, "smooth by a rule such as B678/S345678, or a file from evolve (default 4-5)"),
		setting.Maybe(&s.Passes, "passes", setting.Whole(0, cave.MaxPasses), "smooth this many times (default 5)"),
		setting.Of(&s.Stages, "recipe", stages, "smooth in stages of RULE:PASSES, such as 4-5+2:4,4-5:3"),
		setting.Of(&s.Strip, "strip", setting.Whole(0, cave.MaxSide).As("ROWS"),
			"clear a band across the middle before smoothing").
			Alone("3").Labelled("Strip", "Rows cleared across the middle before smoothing."),
		setting.Of(&s.Connect, "connect", setting.Enum[cave.Connection]("tunnel", "keep", "none").As("HOW"),
			"tunnel to pockets, keep only the largest region, or none").Labelled("Pockets"),
		setting.Of(&s.Corridor, "corridor", setting.Whole(1, cave.MaxCorridor).As("WIDTH"),
			"let a player this many tiles wide go everywhere").Labelled("Corridor"),
		setting.Of(&s.Spawn, "spawn", spawns, "scatter so many things of a name, such as goblin:12 (repeatable)").
			Labelled("Things", "Names and counts to scatter, such as goblin:12, chest:3."),
		setting.Of(&s.Solve, "solve", setting.OnOff(), "draw the shortest way").Labelled("Solution"),
		tool.Seed(&s.Seed),
		setting.Maybe(&s.Chunk, "chunk", chunk, "give this chunk of an endless cave"),
	}
}

// Options returns the engine's, for a cave of that size and recipe.
func (s Settings) Options(size image.Point, recipe cave.Recipe) cave.Options {
	spawns, _ := parseSpawns(s.Spawn) // it was read when it was set, or is empty
	return cave.Options{
		Width: size.X, Height: size.Y, Seed: tool.SeedOf(s.Seed), Recipe: recipe,
		Strip: s.Strip, Connect: s.Connect, Corridor: s.Corridor, Spawns: spawns,
	}
}

// PresetNames returns those of [cave.Presets].
func PresetNames() (names []string) {
	for _, p := range cave.Presets() {
		names = append(names, p.Name)
	}
	return names
}

// Spell writes stages as --recipe takes them.
func Spell(stages []cave.Stage) string {
	var parts []string
	for _, s := range stages {
		parts = append(parts, fmt.Sprint(s.Rule, ":", s.Passes))
	}
	return strings.Join(parts, ",")
}

// recipe puts the settings together. The more particular ones win.
func (s Settings) recipe(files *output.Plan) (r cave.Recipe, err error) {
	r = cave.Presets()[max(0, slices.Index(PresetNames(), s.Preset))].Recipe
	switch {
	case s.Rule != "" && s.Preset != "":
		return r, errors.New("a preset has its own rules: give --preset or --rule, not both")
	case s.Stages != "" && (s.Rule != "" || s.Passes.Given):
		return r, errors.New("--recipe names its own rules and passes: leave out --rule and --passes")
	case s.Stages != "":
		r.Stages, err = cave.ParseStages(s.Stages)
	case s.Rule != "":
		r, err = readRule(files, s.Rule)
	}
	if err != nil {
		return r, err
	}
	if s.Passes.Given && len(r.Stages) > 1 {
		return r, errors.New("--passes cannot be shared among several stages: give the passes of each with --recipe")
	}
	r.Fill, r.Stages[0].Passes = s.Fill.Or(r.Fill), s.Passes.Or(r.Stages[0].Passes)
	return r, nil
}

// readRule reads a spelling, which stands in the default recipe, or else a file.
func readRule(files *output.Plan, text string) (cave.Recipe, error) {
	rule, err := cave.ParseRule(strings.TrimSpace(text))
	if err == nil {
		r := cave.Presets()[0].Recipe
		r.Stages[0].Rule = rule
		return r, nil
	}
	if _, missing := os.Stat(text); missing != nil && strings.TrimLeft(filepath.Ext(text), ".0123456789") == "" {
		return cave.Recipe{}, fmt.Errorf("--%w; or use 4-5, or a file from formic evolve", err)
	}
	evolved, err := output.Read(files, text, evolve.ReadRule)
	return evolved.Recipe(), err
}
