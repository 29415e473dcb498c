// Package mazesettings is what formic maze shares with the Levels room, which must not link in its writers.
package mazesettings

import (
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/level/maze"
)

// Settings say how a maze is made and printed.
type Settings struct {
	Algorithm  maze.Algorithm
	Braid      float64
	Ends       string
	Difficulty maze.Grade
	Solve      bool
	Seed       string
	Print
}

// Print holds those that are only for paper.
type Print struct {
	Paper   string
	PerPage int
	Answers bool
}

// Defaults returns the settings of a command with no flags.
func Defaults() Settings {
	return Settings{Algorithm: maze.Wilson, Ends: "rim", Difficulty: maze.Any, Print: Print{Paper: "a4", PerPage: 1}}
}

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	grades := setting.OneOf(maze.Any, maze.Easy, maze.Medium, maze.Hard, maze.Rising).As("GRADE")
	return setting.Table{
		setting.Of(&s.Algorithm, "algorithm", setting.OneOf(maze.Algorithms()...), "one of those above").
			Labelled("Algorithm"),
		setting.Of(&s.Braid, "braid", setting.Share(), "open this share of the dead ends into loops, such as 0.3 or 100%").
			Labelled("Braid", "The dead ends that are opened into loops."),
		setting.Of(&s.Ends, "ends", setting.OneOf("rim", "far").As("WHERE"),
			"put the start and the exit on the rim, or far apart anywhere").Labelled("Start and exit"),
		setting.Of(&s.Difficulty, "difficulty", grades,
			"choose each maze among 20 seeds: easy, medium, hard, or rising through --count").Labelled("Difficulty"),
		tool.Seed(&s.Seed),
		setting.Of(&s.Solve, "solve", setting.OnOff(), "draw the shortest way").Labelled("Solution"),
		setting.Of(&s.Paper, "paper", setting.OneOf("a4", "a3", "a5", "letter", "none"),
			"the page of a PDF or SVG: a4, a3, a5, letter, or for SVG none").Labelled("Paper"),
		setting.Of(&s.PerPage, "per-page", setting.Whole(1, 12), "mazes on each page of a PDF").
			Labelled("Mazes to a page"),
		setting.Of(&s.Answers, "answers", setting.OnOff(), "put the answers at the back of a PDF").
			Labelled("Answers at the back"),
	}
}

// Options returns the engine's.
func (s Settings) Options() maze.Options {
	return maze.Options{Algorithm: s.Algorithm, Seed: tool.SeedOf(s.Seed), Braid: s.Braid, Far: s.Ends == "far"}
}
