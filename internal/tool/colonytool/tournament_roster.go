//go:build !js

package colonytool

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/colonytool/league"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const mostBoards = 10_000

func newFinder(env *tool.Env) *league.Finder {
	return &league.Finder{Env: env, Load: func(arg string) (*lang.Program, error) { return loadBrain(env, arg) }}
}

func (c *tournamentCommand) addBrains(args []string) error {
	if len(args) == 0 {
		args = []string{"forager", "bananas5", "siege", "champion"} // all the built-in ones would take too long
	}
	if slices.Contains(args, output.Standard) {
		return errors.New("a match with a brain from standard input could not be replayed: name a file")
	}
	if c.plan.Gauntlet && league.IsFolderOfBrains(args[0]) {
		return fmt.Errorf("--gauntlet plays the first brain against the others, and %s is a folder: "+
			"name one brain first", args[0])
	}
	entries, err := c.finder.Entries(args...)
	if err != nil {
		return tool.Failed(err)
	}
	for i, entry := range entries {
		switch {
		case entry.Err == nil:
			named := league.Named{Source: entry.Source, Fingerprint: tournament.OfBrain(entry.Brain), Depth: entry.Depth}
			c.roster.Entries = append(c.roster.Entries, named)
			c.plan.Brains = append(c.plan.Brains, entry.Brain)
		case i == 0 && c.plan.Gauntlet:
			return entry.Err
		default:
			c.finder.LeaveOut(entry.Source, entry.Err.Error())
		}
	}
	if len(entries) < 2 {
		return errors.New("a tournament needs two different entries: add another, such as champion, " +
			"or play a brain against itself with formic colony match")
	}
	if len(c.plan.Brains) < 2 {
		return tool.Failed(errors.New("fewer than two entries are left: mend those above"))
	}
	league.NameEach(c.roster.Entries)
	return nil
}

func (c *tournamentCommand) addBoards(args []string) error {
	if len(args) == 0 {
		args = []string{"10"}
	}
	// The same world twice would pass for more evidence than it is.
	seen := map[tournament.Fingerprint]string{}
	add := func(source string, board *colony.Board) {
		world := league.Named{Source: source, Fingerprint: tournament.OfBoard(board)}
		if twin, repeated := seen[world.Fingerprint]; repeated {
			c.finder.LeaveOut(source, "it is the same world as "+twin)
			return
		}
		seen[world.Fingerprint] = source
		c.roster.Worlds = append(c.roster.Worlds, world)
		c.plan.Boards = append(c.plan.Boards, board)
	}
	var generated int64
	for _, arg := range args {
		// As in match, a number is never a file.
		if _, isNumber := words.ParseCount(arg); !isNumber {
			if err := c.readBoards(arg, add); err != nil {
				return err
			}
			continue
		}
		n, err := parse.Count(1, mostBoards-generated)(arg)
		if err != nil {
			return fmt.Errorf("--boards %.60q: %w; write a folder of that name as .%c%.60[1]s", arg, err, os.PathSeparator)
		}
		for range n {
			seed := uint64(c.firstBoard) + uint64(generated)
			add(strconv.FormatUint(seed, 10), worldgen.Generate(seed))
			generated++
		}
	}
	if c.env.Given("first-board") && generated == 0 {
		return errors.New("--first-board chooses among generated worlds: add --boards N, or leave it out")
	}
	league.NameEach(c.roster.Worlds)
	return nil
}

// readBoards fails on a broken world, since leaving it out would change every entry's result.
func (c *tournamentCommand) readBoards(arg string, add func(string, *colony.Board)) error {
	if arg == output.Standard {
		return fmt.Errorf("--boards %q: name a folder, a .world file or a number", arg)
	}
	paths, err := c.finder.Worlds(arg)
	for _, path := range paths {
		board, err := readBoard(c.env.Files, path)
		if err != nil {
			return err
		}
		add(path, board)
	}
	return tool.Failed(err)
}
