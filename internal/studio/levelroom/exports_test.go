package levelroom

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/cavetool"
	"github.com/formic-lab/formic/internal/tool/mazetool"
)

// The room offers every format of its tools, but for other spellings and pictures that a PNG gives.
func TestEveryFormatIsOffered(t *testing.T) {
	for _, c := range []struct {
		tool  tool.Tool
		links []string
	}{
		{cavetool.New(nil), []string{"mode cave"}},
		{mazetool.New(), []string{"mode maze", "mode maze graph hex size 5"}},
	} {
		offered := []string{".jpg", ".jpeg", ".ppm", ".mpeg"}
		for _, link := range c.links {
			for _, export := range roomtest.Open(t, New, strings.Fields(link)...).Panel().Exports {
				offered = append(offered, path.Ext(export.File))
			}
		}
		for _, extension := range c.tool.Settings.Find("output").Extensions {
			if !slices.Contains(offered, extension) {
				t.Errorf("formic %s writes %s: add it to the room's exports", c.tool.Name, extension)
			}
		}
	}
}
