package rgb

import (
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// Parse reads #rrggbb (the # is optional), #rgb, or a colour's name in CSS.
func Parse(text string) (color.RGBA, bool) {
	if c, ok := colornames.Map[strings.ToLower(text)]; ok {
		return c, true
	}
	digits, marked := strings.CutPrefix(text, "#")
	if marked && len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	hex, err := strconv.ParseUint(digits, 16, 32)
	return Of(uint32(hex)), err == nil && len(digits) == 6
}
