package tui

import (
	"image"
	"image/color"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// halfBlocks writes two pixels a character: the upper as the background and
// the lower as the foreground. Many fonts leave a gap above a block, but not below.
func halfBlocks(img *image.RGBA, profile colorprofile.Profile) []string {
	backs := cached(func(c color.RGBA) string { return ansi.Style{}.BackgroundColor(profile.Convert(c)).String() })
	fronts := cached(func(c color.RGBA) string { return ansi.Style{}.ForegroundColor(profile.Convert(c)).String() })
	lines := make([]string, img.Rect.Dy()/2)
	for row := range lines {
		var line strings.Builder
		var back, front color.RGBA // transparent, and so unlike any pixel
		for x := range img.Rect.Dx() {
			upper, lower := img.RGBAAt(x, 2*row), img.RGBAAt(x, 2*row+1)
			if upper != back {
				back = upper
				line.WriteString(backs(back))
			}
			if lower == upper {
				line.WriteByte(' ')
				continue
			}
			if lower != front {
				front = lower
				line.WriteString(fronts(front))
			}
			line.WriteRune('▄')
		}
		lines[row] = line.String() + ansi.ResetStyle
	}
	return lines
}

func cached(escape func(color.RGBA) string) func(color.RGBA) string {
	known := map[color.RGBA]string{}
	return func(c color.RGBA) string {
		if known[c] == "" {
			known[c] = escape(c)
		}
		return known[c]
	}
}
