package journal

import (
	"errors"
	"fmt"
	"os"

	"github.com/formic-lab/formic/internal/safefile"
)

var errBusy = errors.New("the file is locked")

// claim opens or creates path, and locks it until it is closed or the process dies.
func claim(path, run string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a pipe or device, and results must be read back: name a plain file", path)
	}
	if err := safefile.Check(path); err != nil {
		return nil, err
	}
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, safefile.Explain(path, err)
		}
		err = lock(file)
		if errors.Is(err, errBusy) {
			err = fmt.Errorf("another %s is writing it: wait for that, or choose another name", run)
		}
		var held os.FileInfo
		if err == nil {
			held, err = file.Stat()
		}
		if err != nil {
			file.Close()
			return nil, safefile.Explain(path, err)
		}
		// A run that has just finished may have put a new file under the name.
		if named, err := os.Stat(path); err == nil && os.SameFile(held, named) {
			return file, nil
		}
		file.Close()
	}
}
