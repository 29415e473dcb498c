package life

import (
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	apgcode     = lazy.Compile(`^x[spq]\d+_((?:[0-9a-xz]|y[0-9a-z])+)$`)
	apgcodeItem = lazy.Compile(`y.|.`)
)

// apgcodeRLE spells out a code such as xq4_153, by which Catagolue names an object.
// Each of 0 to v is a column of five cells with its lowest bit on top; w, x and y with
// a digit are runs of blank columns; and z starts the next five rows.
func apgcodeRLE(code string) (rle string, ok bool) {
	m := apgcode().FindStringSubmatch(code)
	if m == nil {
		return "", false
	}
	var rows [5]strings.Builder
	var cells strings.Builder
	for _, item := range apgcodeItem().FindAllString(m[1]+"z", -1) {
		column, _ := strconv.ParseInt(item[len(item)-1:], 36, 0) // the expression admits only digits
		for y := range rows {
			switch row := &rows[y]; item[0] {
			case 'w':
				row.WriteString("2b")
			case 'x':
				row.WriteString("3b")
			case 'y':
				row.WriteString(strconv.FormatInt(4+column, 10) + "b")
			case 'z':
				cells.WriteString(row.String() + "$")
				row.Reset()
			default:
				row.WriteByte("bo"[column>>y&1])
			}
		}
	}
	return "x = 0, y = 0\n" + cells.String() + "!", true
}
