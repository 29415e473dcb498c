// Package needs lets a test say what it depends on: an outside program, or time.
package needs

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of the named program. Without it the test is
// skipped, or fails when CI=true.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" is not installed")
	}
	return path
}

// Missing skips the test for the given reason, or fails it when CI=true.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// All reports whether slow tests are wanted: when CI=true, or FORMIC_TESTS=all, as
// make test-all sets it.
func All() bool {
	return os.Getenv("CI") == "true" || os.Getenv("FORMIC_TESTS") == "all"
}

// WhySkipped is what a slow test says when it is left out.
const WhySkipped = "slow: make test-all runs it, as does FORMIC_TESTS=all"

// Slow skips the test unless slow tests are wanted.
func Slow(t testing.TB) {
	t.Helper()
	if !All() {
		t.Skip(WhySkipped)
	}
}

// Cases returns how much a test should try: few, or many when slow tests are wanted.
// Call it from the test, since go test's cache does not see what initialisers read.
func Cases[T any](few, many T) T {
	if All() {
		return many
	}
	return few
}
