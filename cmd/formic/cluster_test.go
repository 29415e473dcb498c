//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/cluster/natstest"
)

// A process is a formic in the background, whose output goes to files.
type process struct {
	*exec.Cmd
	t    *testing.T
	logs string
}

func launch(t *testing.T, dir, command string, env ...string) process {
	t.Helper()
	args := strings.Fields(command)
	p := process{exec.Command(args[0], args[1:]...), t, t.TempDir()}
	create := func(name string) *os.File {
		f, err := os.Create(filepath.Join(p.logs, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = f.Close() })
		return f
	}
	p.Dir, p.Env, p.Stdout, p.Stderr = dir, append(os.Environ(), env...), create("stdout"), create("stderr")
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	return p
}

func (p process) kill() { _ = p.Process.Kill(); _ = p.Wait() }

func (p process) output(name string) string { return string(read(p.t, p.logs, name)) }

func (p process) says(text string) {
	p.t.Helper()
	await(p.t, text, func() bool { return strings.Contains(p.output("stderr"), text) })
}

// ends waits for an exit status, and returns standard output.
func (p process) ends(status int) string {
	p.t.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != status {
		p.t.Fatalf("%s: %v, want status %d\n%s", p.Args, err, status, p.output("stderr"))
	}
	return p.output("stdout")
}

func sameFiles(t *testing.T, got, want string) {
	t.Helper()
	files, err := os.ReadDir(want)
	if err != nil || len(files) == 0 {
		t.Fatalf("the local run wrote nothing: %v", err)
	}
	for _, file := range files {
		if !bytes.Equal(read(t, got, file.Name()), read(t, want, file.Name())) {
			t.Errorf("%s differs from the local run's", file.Name())
		}
	}
}

func holdsNothing(t *testing.T, server *natstest.Server) {
	t.Helper()
	if left := server.Holdings(t); left != (natstest.Holdings{}) {
		t.Errorf("the server still holds %+v", left)
	}
}

func TestClusterEqualsLocalRuns(t *testing.T) {
	t.Parallel()
	server, files := natstest.Run(t, "-js"), t.TempDir()
	// The two brains and the board of one match come to more than a message holds.
	var brain, world strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&brain, "Flip 3 %d %d\n", (i+1)%10_000, i*7%10_000)
	}
	const side = 950
	fmt.Fprintf(&world, "%d\n%d\n%s\n# + - %s#\n", side, side, strings.Repeat("# ", side), strings.Repeat(". ", side-4))
	world.WriteString(strings.Repeat(strings.Repeat("# ", side)+"\n", side-2))
	for name, text := range map[string]string{"a.ant": brain.String(), "b.ant": strings.ReplaceAll(brain.String(), "Flip 3", "Flip 4"), "big.world": world.String()} {
		if err := os.WriteFile(filepath.Join(files, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	flag := " --cluster " + server.URL
	launch(t, files, "formic worker --jobs 1"+flag)
	launch(t, files, "formic worker --jobs 2"+flag)
	// They all run at once, and so share the workers.
	var checks []func()
	for _, command := range []string{
		"ant search --colours 2-7 --steps 30k -o x.jsonl -o x.csv",
		"ant search LLLR --soups 20 --size 8 --steps 30k -o x.jsonl -o x.html",
		"ant design --budget 100M --seed 1 -o x.rle",
		"colony tournament forager wanderer idle --boards 2 --rounds 500 -o x.csv",
		fmt.Sprintf("colony tournament %[1]s/a.ant %[1]s/b.ant --boards %[1]s/big.world --rounds 9 -o x.csv", files),
		"colony tune wanderer --budget 60 --rounds 300 --seed 1 -o x.brain",
		"evolve --size 24 --budget 500 --unseen 20 --seed 1 -o x.json",
	} {
		local, remote := launch(t, t.TempDir(), "formic "+command+" --json"), launch(t, t.TempDir(), "formic "+command+" --json"+flag)
		checks = append(checks, func() {
			if got, want := remote.ends(0), local.ends(0); got != want {
				t.Errorf("%s printed\n%s\nand not\n%s", command, got, want)
			}
			sameFiles(t, remote.Dir, local.Dir)
		})
	}
	for _, check := range checks {
		check()
	}
	holdsNothing(t, server)
}

func TestClusterSurvivesTheKillOfEachPart(t *testing.T) {
	t.Parallel()
	server, dir := natstest.Run(t, "-js"), t.TempDir()
	const search = "formic ant search --colours 2-12 --steps 300k -o found.jsonl"
	flag := " --cluster " + server.URL
	lines := func() int {
		data, _ := os.ReadFile(filepath.Join(dir, "found.jsonl"))
		return bytes.Count(data, []byte("\n"))
	}
	goesOn := func() {
		before := lines()
		await(t, "results", func() bool { return lines() > before })
	}

	submitter := launch(t, dir, search+flag)
	submitter.says("waiting for workers")
	worker := launch(t, dir, "formic worker --jobs 2"+flag)
	goesOn()
	worker.kill()

	worker = launch(t, dir, "formic worker --jobs 1"+flag)
	goesOn()
	submitter.kill()

	submitter = launch(t, dir, search+flag)
	goesOn()
	server.Kill()
	submitter.says("lost " + server.URL)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}

	local := launch(t, t.TempDir(), search)
	local.ends(0)
	submitter.ends(0)
	sameFiles(t, dir, local.Dir)
	holdsNothing(t, server)
	_ = worker.Process.Signal(os.Interrupt)
	worker.ends(0)
}

func TestClusterGoesOnWithoutAResultsFile(t *testing.T) {
	t.Parallel()
	server, dir := natstest.Run(t, "-js"), t.TempDir()
	const evolve = "formic evolve --size 24 --budget 4k --unseen 20 --json"
	flag := " --cluster " + server.URL
	submitter := launch(t, dir, evolve+flag)
	worker := launch(t, dir, "formic worker --jobs 1"+flag)
	await(t, "results", func() bool { return server.Holdings(t).Results > 20 })
	_ = worker.Process.Signal(os.Interrupt)
	worker.ends(0)
	submitter.kill()

	submitter = launch(t, dir, evolve+flag)
	submitter.says("going on from an earlier run")
	submitter.says("waiting for workers")
	_ = submitter.Process.Signal(os.Interrupt)
	submitter.ends(130)
	submitter.says("keeps the results so far")
	kept := server.Holdings(t).Results

	worker = launch(t, dir, "formic worker"+flag)
	got := launch(t, dir, evolve+flag).ends(0)
	var finished struct{ Seed json.RawMessage }
	if err := json.Unmarshal([]byte(got), &finished); err != nil {
		t.Fatal(err)
	}
	seeded := evolve + " --seed " + strings.Trim(string(finished.Seed), `"`)
	if want := launch(t, dir, seeded).ends(0); got != want {
		t.Errorf("it printed\n%s\nand not\n%s", got, want)
	}
	stop := func(w process) (jobs int) {
		_ = w.Process.Signal(os.Interrupt)
		w.ends(0)
		_, count, _ := strings.Cut(strings.ReplaceAll(w.output("stderr"), ",", ""), "stopped after ")
		_, _ = fmt.Sscan(count, &jobs)
		return jobs
	}
	rest := stop(worker)
	worker = launch(t, dir, "formic worker"+flag)
	launch(t, dir, seeded+flag).ends(0)
	if all := stop(worker); rest > all-kept/2 {
		t.Errorf("with %d results kept, it did %d jobs of %d", kept, rest, all)
	}
	holdsNothing(t, server)
}

func TestWorkerOfAnotherBuildDeclines(t *testing.T) {
	t.Parallel()
	server, dir := natstest.Run(t, "-js"), t.TempDir()
	program, err := exec.LookPath("formic")
	if err != nil {
		t.Fatal(err)
	}
	// Another process writes it, since a file that this one had open could not be run at once.
	other := filepath.Join(dir, "formic")
	if out, err := exec.Command("sh", "-c", `cp "$0" "$1" && echo >> "$1"`, program, other).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	worker := launch(t, dir, other+" worker --cluster "+server.URL)
	submitter := launch(t, dir, "formic ant search --cluster "+server.URL)
	worker.says("declined ant search: it is from formic (devel) build ")
	submitter.says("declines: it is formic (devel) build ")
	_ = submitter.Process.Signal(os.Interrupt)
	submitter.ends(130)
	holdsNothing(t, server)
}

func TestClusterShowsNoSecret(t *testing.T) {
	t.Parallel()
	const secret = "s3cr3t"
	server, dir := natstest.Run(t, "-js", "--user", "ann", "--pass", secret), t.TempDir()
	right, wrong := strings.Replace(server.URL, "//", "//ann:"+secret+"@", 1), strings.Replace(server.URL, "//", "//bob:"+secret+"@", 1)
	worker := launch(t, dir, "formic worker --json --cluster "+server.URL, "NATS_USER=ann", "NATS_PASSWORD="+secret)
	processes := []process{worker}
	for command, status := range map[string]int{
		"ant search --colours 3 --steps 1k --json -o x.jsonl -o x.html --cluster " + right:              0,
		"colony tournament idle wanderer --boards 1 --rounds 1 -o y.jsonl -o y.html --cluster=" + right: 0,
		"worker --cluster " + wrong:                                    1,
		"worker --cluster " + server.URL + " --cluster-nkey " + secret: 1,
		"worker --cluster " + strings.Replace(right, "@", "%@", 1):     2,
		"worker " + right:                         2,
		"worker -cluster=" + right:                2,
		"worker --cluster-password=" + secret:     2,
		"worker --cluster=" + right + " --jobs 0": 2,
		"ant search " + right:                     2,
		"ant search --steps --cluster=" + right:   2,
		"evolve -o --cluster " + right:            2,
		"cave --cluster " + right:                 2,
		"evolve --cluster-ca " + secret:           2,
	} {
		p := launch(t, dir, "formic "+command)
		if p.ends(status); status != 0 && strings.Count(p.output("stderr"), "\n") != 1 {
			t.Errorf("%s said %q", command, p.output("stderr"))
		}
		processes = append(processes, p)
	}
	for _, p := range processes {
		if text := p.output("stdout") + p.output("stderr"); strings.Contains(text, secret) {
			t.Errorf("%s printed %s", p.Args, text)
		}
	}
	for _, name := range []string{"x.jsonl", "x.html", "y.jsonl", "y.html"} {
		if bytes.Contains(read(t, dir, name), []byte(secret)) {
			t.Errorf("%s holds the password", name)
		}
	}
}
