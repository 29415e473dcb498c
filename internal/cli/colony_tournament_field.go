//go:build !js

package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/league"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
)

const (
	tournamentBoards = "10"
	mostBoards       = 10_000
)

// A tournamentField gathers the brains and worlds that a command line names.
type tournamentField struct {
	tournament.Plan
	league.Roster
}

// leaveOut says so at once, since the matches may take hours.
func (f *tournamentField) leaveOut(source, reason string) {
	reason, _, _ = strings.Cut(reason, "\n")
	if !strings.Contains(reason, source) {
		reason = source + ": " + reason
	}
	f.LeftOut = append(f.LeftOut, league.Absentee{Source: source, Reason: reason})
	fmt.Fprintln(stderr, "formic: left out:", harmlessText(reason))
}

func (f *tournamentField) addBrains(args []string) error {
	if len(args) == 0 {
		args = []string{"forager", "bananas5", "siege", "champion"} // all the built-in ones would take too long
	}
	var entries []league.Entry
	for i, arg := range args {
		switch {
		case arg == "-":
			return errors.New("a match with a brain from standard input could not be replayed: name a file")
		case !isFolder(arg) || brains.Has(arg):
			entries = append(entries, league.Entry{Source: arg, Named: true})
		case i == 0 && f.Gauntlet:
			return fmt.Errorf("--gauntlet plays the first brain against the others, and %s is a folder: name one brain first", arg)
		default:
			found, err := league.FindBrains(arg, f.leaveOut)
			if err != nil {
				return failed(err)
			}
			entries = append(entries, found...)
		}
	}
	entries = league.LoadEntries(entries, loadBrain, f.leaveOut)
	for i, entry := range entries {
		switch {
		case entry.Err == nil:
			named := league.Named{Source: entry.Source, Fingerprint: tournament.OfBrain(entry.Brain)}
			f.Brains, f.Entries = append(f.Brains, entry.Brain), append(f.Entries, named)
		case i == 0 && f.Gauntlet:
			return failed(entry.Err)
		default:
			f.leaveOut(entry.Source, entry.Err.Error())
		}
	}
	if len(entries) < 2 {
		return errors.New("a tournament needs two different entries: add another, such as champion, or play a brain against itself with formic colony match")
	} else if len(f.Brains) < 2 {
		return failed(errors.New("fewer than two entries are left: mend those above"))
	}
	nameEach(f.Entries)
	return nil
}

func (f *tournamentField) addBoards(args []string, first value[int64]) error {
	if len(args) == 0 {
		args = []string{tournamentBoards}
	}
	// The same world twice would pass for more evidence than it is.
	seen := map[tournament.Fingerprint]string{}
	add := func(source string, board *colony.Board) {
		world := league.Named{Source: source, Fingerprint: tournament.OfBoard(board)}
		if twin, repeated := seen[world.Fingerprint]; repeated {
			f.leaveOut(source, "it is the same world as "+twin)
			return
		}
		seen[world.Fingerprint], f.Boards, f.Worlds = source, append(f.Boards, board), append(f.Worlds, world)
	}
	generated := int64(0)
	for _, arg := range args {
		// As in match, a number is never a file.
		if _, isNumber := words.ParseCount(arg); !isNumber {
			if err := f.readBoards(arg, add); err != nil {
				return err
			}
			continue
		}
		n, err := parse.Count(1, mostBoards-generated)(arg)
		if err != nil {
			return fmt.Errorf("--boards %.60q: %w; write a folder of that name as .%c%.60[1]s", arg, err, os.PathSeparator)
		}
		for end := generated + n; generated < end; generated++ {
			seed := uint64(first.or(1)) + uint64(generated)
			add(strconv.FormatUint(seed, 10), worldgen.Generate(seed))
		}
	}
	if first.given && generated == 0 {
		return errors.New("--first-board chooses among generated worlds: add --boards N, or leave it out")
	}
	nameEach(f.Worlds)
	return nil
}

// readBoards fails on a broken world, since leaving it out would change every entry's result.
func (f *tournamentField) readBoards(arg string, add func(string, *colony.Board)) (err error) {
	paths := []string{arg}
	if arg == "-" || arg == "" {
		return fmt.Errorf("--boards %q: name a folder, a .world file or a number", arg)
	} else if isFolder(arg) {
		if paths, err = league.FindWorlds(arg, f.leaveOut); err != nil {
			return failed(err)
		}
	}
	for _, path := range paths {
		board, err := readBoard(path)
		if err != nil {
			return err
		}
		add(path, board)
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func nameEach(things []league.Named) {
	var sources []string
	for _, thing := range things {
		sources = append(sources, harmlessText(thing.Source))
	}
	for i, name := range league.Names(sources) {
		things[i].Name = name
	}
}
