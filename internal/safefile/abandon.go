package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

var (
	hidden sync.Map // the names of the hidden files and folders that are in use
	swept  sync.Map // the folders that have been cleared of dead runs' ones
)

// hiddenPrefix is the same for processes that can see each other's numbers: on one machine, in one container.
var hiddenPrefix = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	container, _ := os.Readlink("/proc/self/ns/pid")
	return fmt.Sprintf(".formic-%08x-", crc32.ChecksumIEEE([]byte(host+container)))
})

// newHidden returns a fresh name, which says whose it is, in a folder that is empty or ends in a separator.
func newHidden(folder string) string {
	if _, done := swept.LoadOrStore(folder, nil); !done && runtime.GOOS != "js" {
		sweep(folder)
	}
	path := fmt.Sprintf("%s%s%d-%s", folder, hiddenPrefix(), os.Getpid(), rand.Text()[:12])
	hidden.Store(path, nil)
	return path
}

// sweep removes what killed runs have left in a folder.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), hiddenPrefix())
		owner, _, _ := strings.Cut(rest, "-")
		if pid, err := strconv.Atoi(owner); ours && err == nil && hasEnded(pid) {
			forget(folder + entry.Name())
		}
	}
}

func hasEnded(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil { // only Windows looks for it
		return !errors.Is(err, os.ErrPermission)
	}
	defer process.Release() //nolint:errcheck // nothing depends on it
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// Stage makes a hidden folder inside another, for files that are not to stay there.
// Call remove when done with it.
func Stage(folder string) (path string, remove func(), err error) {
	path = newHidden(strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator))
	if err := os.Mkdir(path, 0o700); err != nil {
		return "", nil, err
	}
	return path, func() { forget(path) }, nil
}

func forget(path string) {
	_ = os.RemoveAll(path) // nothing more could be done about it
	hidden.Delete(path)
}

// Abandon removes every unfinished file, for a program that is about to exit.
func Abandon() {
	for path := range hidden.Range {
		forget(path.(string))
	}
}
