//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/cluster/natsserver"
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
type unplayed struct{ matches atomic.Int64 }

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
	u.matches.Add(int64(len(lines)))
	return bytes.Join(lines, []byte("\n")), nil
}

// feed returns the matches that a command sends to 1,000 cores for each second of its own processor time and the
// server's. The worker's time is left out, since a real cluster spreads it over those cores.
func feed(l *lab, command []string) float64 {
	server := natsserver.New(l.path("feeding"), "-js")
	if err := server.Start(); err != nil {
		l.fail("%v", err)
	}
	l.atClose(server.Kill)
	u := new(unplayed)
	stop := serveHere(l, clusterOptions(server.URL, l.formicIdentity(server.URL)), 1000, u)
	before := childrenSeconds()
	l.once(append(command, "--cluster", server.URL))
	stop()
	server.Kill()
	return float64(u.matches.Load()) / (childrenSeconds() - before)
}

// childrenSeconds returns the processor time of the children that have ended.
func childrenSeconds() float64 {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &used) // it fails only for wrong arguments
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
}
