package kit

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

// A Handed file is kept for the document to hold, and the command to read.
type Handed struct {
	ID    string
	Title string // what the person calls it
	Input stage.Input
}

// Hand names a file after its use. It keeps the extension if that is one of some, and otherwise takes the first.
func Hand(file *stage.Handed, use, extensions string) (Handed, error) {
	if len(file.Data) > mostFileBytes {
		return Handed{}, fmt.Errorf("the file is over %d MiB: use a smaller one, or the command line", mostFileBytes>>20)
	}
	known := strings.Split(extensions, ",")
	extension := known[max(0, slices.Index(known, strings.ToLower(path.Ext(file.Title))))]
	return Handed{file.ID, words.Clip(file.Title, 80), stage.Bytes(use+extension, file.Data)}, nil
}

// FileSetting holds a file, whether or not it is in use.
func FileSetting(host stage.Host, name, id string, read func(*stage.Handed) error) setting.Setting {
	return stage.Linked(name, true, id, func(value string) error {
		files, err := stage.Files(host, value)
		if err != nil {
			return err
		}
		return read(files[0])
	})
}

// ChoiceOrFile is a choice that also takes [FromFile] once there is a file.
func ChoiceOrFile(name string, v *string, hasFile bool, choices ...string) setting.Setting {
	if hasFile {
		choices = append(choices, FromFile)
	}
	return stage.Linked(name, true, *v, Assign(v, parse.OneOf(choices...)))
}
