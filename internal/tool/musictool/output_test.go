package musictool

import (
	"os"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
)

func prepared(t *testing.T, paths ...string) (tool.Job, *tool.Env) {
	t.Helper()
	command := New(nil)
	for _, path := range paths {
		if err := command.Settings.Set("output", path); err != nil {
			t.Fatal(err)
		}
	}
	env := &tool.Env{Files: new(output.Plan)}
	t.Cleanup(env.Files.Close)
	job, err := command.Prepare(env)
	if err != nil {
		t.Fatal(err)
	}
	return job, env
}

func TestFailedOutputSparesTheRest(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("gone", 0o700); err != nil {
		t.Fatal(err)
	}
	job, env := prepared(t, "gone/x.wav", "x.mid")
	if err := os.Remove("gone"); err != nil {
		t.Fatal(err)
	}
	if _, err := job(t.Context()); err == nil || !strings.Contains(err.Error(), "x.wav") {
		t.Errorf("the failure is reported as %v", err)
	}
	if _, lines := env.ListWritten(); lines != "Wrote x.mid.\n" {
		t.Errorf("it says %q", lines)
	}
	if _, err := os.Stat("x.mid"); err != nil {
		t.Error(err)
	}
}
