package levelroom

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

// A handed file is kept for the document to hold, and the command to read.
type handed struct {
	id    string
	title string // what the person calls it
	input stage.Input
}

// hand names a file after its use. It keeps the extension if that is one of some, and otherwise takes the first.
func hand(file *stage.Handed, use, extensions string) (handed, error) {
	if len(file.Data) > mostFileBytes {
		return handed{}, fmt.Errorf("the file is over %d MiB: use a smaller one, or the command line", mostFileBytes>>20)
	}
	known := strings.Split(extensions, ",")
	extension := known[max(0, slices.Index(known, strings.ToLower(path.Ext(file.Title))))]
	return handed{file.ID, words.Clip(file.Title, 80), stage.Bytes(use+extension, file.Data)}, nil
}

// fileSetting holds a file, whether or not it is in use.
func fileSetting(host stage.Host, name, id string, read func(*stage.Handed) error) setting.Setting {
	return stage.Linked(name, true, id, func(value string) error {
		files, err := stage.Files(host, value)
		if err != nil {
			return err
		}
		return read(files[0])
	})
}

// choiceOrFile is a choice that also takes [fromFile] once there is a file.
func choiceOrFile(name string, v *string, hasFile bool, choices ...string) setting.Setting {
	if hasFile {
		choices = append(choices, fromFile)
	}
	return stage.Linked(name, true, *v, assign(v, parse.OneOf(choices...)))
}
