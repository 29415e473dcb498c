package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/formic-lab/formic/internal/cluster/natsserver"
)

// clustered formic ARGS... runs a command with a server of its own in place of the
// address after --cluster. A worker must start and end well; any other command is
// given a worker.
func clustered(ts *testscript.TestScript, _ bool, args []string) {
	server := natsserver.New(ts.MkAbs(".nats"), "-js")
	ts.Check(server.Start())
	defer server.Kill()
	args[slices.Index(args, "--cluster")+1] = server.URL
	worker, shown := exec.Command("formic", "worker", "--cluster", server.URL), io.Discard
	if args[1] == "worker" {
		worker, shown = exec.Command("formic", args[1:]...), ts.Stdout()
	}
	out, err := worker.StdoutPipe()
	ts.Check(err)
	ts.Check(worker.Start())
	ts.Defer(func() { _ = worker.Process.Kill() })
	_, err = bufio.NewReader(io.TeeReader(out, shown)).ReadString('\n')
	ts.Check(err)
	if args[1] != "worker" {
		ts.Check(ts.Exec("formic", args[1:]...))
	}
	if runtime.GOOS != "windows" { // which cannot send Ctrl-C
		ts.Check(worker.Process.Signal(os.Interrupt))
		ts.Check(worker.Wait())
	}
}
