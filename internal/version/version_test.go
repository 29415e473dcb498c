package version

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyUnsettledVersionsDependOnTheProgram(t *testing.T) {
	const commit = "v0.0.0-20260102030405-0123456789ab"
	of := func(version, code string) string {
		path := filepath.Join(t.TempDir(), "formic")
		got, err := identify(version, func() (string, error) { return path, os.WriteFile(path, []byte(code), 0o600) })
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	for version, settled := range map[string]bool{"v1.2.3": true, commit: true, commit + "+dirty": false, "v1.2.3+dirty": false, unknown: false} {
		first := of(version, "amd64")
		if (first == of(version, "arm64")) != settled || (first == version) != settled || first != of(version, "amd64") {
			t.Errorf("%s is known as %q", version, first)
		}
	}
}
