// Package version says which formic this program is.
package version

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// release is set by the linker: see .goreleaser.yaml.
var release string

// unknown is the version of a build that Go did not stamp, as by go run or -buildvcs=false.
const unknown = "(devel)"

// String returns what formic --version prints: a tag such as v1.2.3, or a version that ends
// in a commit, followed by +dirty if the checkout had changes.
func String() string {
	var stamped string
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = info.Main.Version
	}
	return cmp.Or(release, stamped, unknown)
}

// Identity returns a text that two programs share only if they come from the same source.
// It is the version, whatever the system and processor; but a version that does not settle
// the source is followed by a digest of the program, so that only copies of it match.
func Identity() (string, error) { return identity() }

var identity = sync.OnceValues(func() (string, error) { return identify(String(), os.Executable) })

func identify(version string, program func() (string, error)) (string, error) {
	if version != unknown && !strings.HasSuffix(version, "+dirty") {
		return version, nil
	}
	path, err := program()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s build %x", version, sum.Sum(nil)[:6]), nil
}
