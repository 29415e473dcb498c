package export

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
)

func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 32) }

// WriteSVG writes the outline as one filled path, at true size.
func WriteSVG(w io.Writer, p Part) error {
	loops, size, err := p.outline()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]smm" height="%[2]smm" viewBox="0 0 %[1]s %[2]s">`+"\n", decimal(size.X), decimal(size.Y))
	fmt.Fprint(out, `<path fill-rule="evenodd" d="`)
	for _, loop := range loops {
		move := "M"
		for _, at := range loop {
			fmt.Fprintf(out, "%s%s %s", move, decimal(at.X), decimal(at.Y))
			move = "L"
		}
		fmt.Fprint(out, "Z\n")
	}
	fmt.Fprint(out, "\"/>\n</svg>\n")
	return out.Flush()
}

// WriteDXF writes the outline as closed polylines in millimetres. The format is
// release 12, which cutters and CAD programs all read.
func WriteDXF(w io.Writer, p Part) error {
	loops, size, err := p.outline()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n")
	for _, loop := range loops {
		fmt.Fprint(out, "0\nPOLYLINE\n8\n0\n66\n1\n10\n0\n20\n0\n30\n0\n70\n1\n")
		for _, at := range slices.Backward(loop) { // y is up, so this runs anticlockwise round material
			fmt.Fprintf(out, "0\nVERTEX\n8\n0\n10\n%s\n20\n%s\n30\n0\n", decimal(at.X), decimal(size.Y-at.Y))
		}
		fmt.Fprint(out, "0\nSEQEND\n8\n0\n")
	}
	fmt.Fprint(out, "0\nENDSEC\n0\nEOF\n")
	return out.Flush()
}
