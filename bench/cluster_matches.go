//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
)

// writeLargestBrains makes a folder of different brains, each with all the states that a brain may have.
func writeLargestBrains(l *lab) {
	err := os.Mkdir(l.path("largest"), 0o700)
	for i := 0; i < 60 && err == nil; i++ {
		text := strings.Repeat(fmt.Sprintf("Flip %d 0 1\n", i+1), colony.MaxStates)
		err = os.WriteFile(l.path(fmt.Sprintf("largest/%d.ant", i)), []byte(text), 0o600)
	}
	if err != nil {
		l.fail("%v", err)
	}
}

// unplayed calls each match a draw at once.
type unplayed struct {
	sync.Mutex
	matches     int
	first, last time.Time
}

func (*unplayed) Name() string { return tournament.Task.Name() }

func (u *unplayed) Work(_ context.Context, job []byte) ([]byte, error) {
	var head struct{ Matches []tournament.Result }
	if err := json.NewDecoder(bytes.NewReader(job)).Decode(&head); err != nil {
		return nil, err
	}
	var lines [][]byte
	for _, r := range head.Matches {
		line, _ := json.Marshal(r) // a result always can be
		lines = append(lines, line)
	}
	u.Lock()
	defer u.Unlock()
	u.last = time.Now()
	if u.matches == 0 {
		u.first = u.last
	}
	u.matches += len(lines)
	return bytes.Join(lines, []byte("\n")), nil
}

// feed returns the matches a second that a command gets through 1,000 cores which take no time over them.
func feed(l *lab, url string, command []string) float64 {
	u := new(unplayed)
	defer serveHere(l, clusterOptions(url, l.formicIdentity(url)), 1000, u)()
	l.once(command)
	return float64(u.matches) / u.last.Sub(u.first).Seconds()
}
