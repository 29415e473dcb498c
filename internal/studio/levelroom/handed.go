package levelroom

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

// A handed file is kept for the command to read.
type handed struct {
	title string // what the person calls it
	input stage.Input
}

// hand names a file after its use. It keeps the extension if that is one of some, and otherwise takes the first.
func hand(a stage.Action, use, extensions string) (handed, error) {
	if len(a.Data) > mostFileBytes {
		return handed{}, fmt.Errorf("the file is over %d MiB: use a smaller one, or the command line", mostFileBytes>>20)
	}
	known := strings.Split(extensions, ",")
	extension := known[max(0, slices.Index(known, strings.ToLower(path.Ext(a.Value))))]
	return handed{words.Clip(a.Value, 80), stage.Bytes(use+extension, bytes.Clone(a.Data))}, nil
}

// choiceOrFile is a choice that also takes [fromFile] once there is a file. No link holds that.
func choiceOrFile(name string, v *string, hasFile bool, choices ...string) setting.Setting {
	if hasFile {
		choices = append(choices, fromFile)
	}
	return stage.Linked(name, *v != fromFile, *v, assign(v, parse.OneOf(choices...)))
}
