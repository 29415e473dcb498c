package league

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const mostBoards = 10_000

// An Absentee is an entry or a world that was left out.
type Absentee struct {
	Source string `json:"source"`
	Reason string `json:"reason"` // it names the source too
}

// asEntry returns what was found through one of some arguments, so that its author gets feedback.
func (a Absentee) asEntry(args []string) *candidate {
	c := &candidate{Named: Named{Source: a.Source}, err: errors.New(a.Reason)}
	for _, arg := range args {
		if contains(arg, a.Source) {
			c.noteFound(a.Source, arg)
		}
	}
	return c
}

// A Roster names what is in a plan, in the plan's order, and what is not.
type Roster struct {
	Entries []Named    `json:"entries"`
	Worlds  []Named    `json:"worlds"`
	LeftOut []Absentee `json:"left_out"`
	Alike   [][]string `json:"alike"` // the names of entries that are the same brain after shrinking
}

// A Named is a brain or a world.
type Named struct {
	Name        string                 `json:"name"`   // for people
	Source      string                 `json:"source"` // for formic colony match
	Fingerprint tournament.Fingerprint `json:"fingerprint"`
	depth       int                    // how many folders lie between it and the one that it was found in
	quoted      string                 // the source, for a shell
}

func (c *tournamentCommand) addBrains(args []string) error {
	if len(args) == 0 {
		args = []string{"forager", "bananas5", "siege", "champion"} // all the built-in ones would take too long
	}
	if slices.Contains(args, output.Standard) {
		return errors.New("a match with a brain from standard input could not be replayed: name a file")
	}
	if c.plan.Gauntlet && isFolderOfBrains(args[0]) {
		return fmt.Errorf("--gauntlet plays the first brain against the others, and %s is a folder: "+
			"name one brain first", args[0])
	}
	worldsLeftOut := len(c.LeftOut)
	entries, err := c.entries(args...)
	if err != nil {
		return tool.Failed(err)
	}
	var playing, failed []*candidate
	for _, absent := range c.LeftOut[worldsLeftOut:] {
		failed = append(failed, absent.asEntry(args))
	}
	for i, entry := range entries {
		switch {
		case entry.err == nil:
			entry.Fingerprint = tournament.OfBrain(entry.brain)
			c.Entries = append(c.Entries, entry.Named)
			c.plan.Brains = append(c.plan.Brains, entry.brain)
			playing = append(playing, entry)
		case i == 0 && c.plan.Gauntlet:
			return entry.err
		default:
			c.leaveOut(entry.Source, entry.err.Error())
			failed = append(failed, entry)
		}
	}
	if len(entries) < 2 {
		return errors.New("a tournament needs two different entries: add another, such as champion, " +
			"or play a brain against itself with formic colony match")
	}
	if len(c.plan.Brains) < 2 {
		return tool.Failed(errors.New("fewer than two entries are left: mend those above"))
	}
	nameEach(c.Entries)
	c.findAlike()
	if c.keepsPrograms {
		c.parts = newParts(playing, failed)
	}
	return nil
}

func (c *tournamentCommand) findAlike() {
	c.Alike = [][]string{}
	for _, group := range tournament.Alike(c.plan.Brains) {
		var names []string
		for _, entry := range group {
			names = append(names, c.Entries[entry].Name)
		}
		c.Alike = append(c.Alike, names)
	}
}

func (c *tournamentCommand) addBoards(args []string) error {
	if len(args) == 0 {
		args = []string{"10"}
	}
	// The same world twice would pass for more evidence than it is.
	seen := map[tournament.Fingerprint]string{}
	add := func(source string, board *colony.Board) {
		world := Named{Source: source, Fingerprint: tournament.OfBoard(board)}
		if twin, repeated := seen[world.Fingerprint]; repeated {
			c.leaveOut(source, "it is the same world as "+twin)
			return
		}
		seen[world.Fingerprint] = source
		c.Worlds = append(c.Worlds, world)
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
	nameEach(c.Worlds)
	return nil
}

// readBoards fails on a broken world, since leaving it out would change every entry's result.
func (c *tournamentCommand) readBoards(arg string, add func(string, *colony.Board)) error {
	if arg == output.Standard {
		return fmt.Errorf("--boards %q: name a folder, a .world file or a number", arg)
	}
	paths, err := c.worlds(arg)
	for _, path := range paths {
		board, err := colonytool.ReadBoard(c.env.Files, path)
		if err != nil {
			return err
		}
		add(path, board)
	}
	return tool.Failed(err)
}

// nameEach gives each a different name: its path below the folder that it was found in, or else
// its file's name, after as many more folders as tell it from the others.
func nameEach(things []Named) {
	tails := make([][]string, len(things))
	users := map[string]int{}
	for i, thing := range things {
		parts := splitPath(words.OneLine(thing.Source))
		for from := len(parts) - 1; from >= 0; from-- {
			tail := strings.Join(parts[from:], "/")
			tails[i] = append(tails[i], tail)
			users[tail]++
		}
	}
	taken := map[string]bool{}
	for i := range things {
		var tail string
		for _, tail = range tails[i][things[i].depth:] {
			if users[tail] == 1 {
				break
			}
		}
		name := tail
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", tail, n)
		}
		taken[name] = true
		things[i].Name = name
	}
}

func splitPath(path string) []string {
	return strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
}
