package export

import (
	"bufio"
	"fmt"
)

func writeSVG(w *bufio.Writer, l Level, o Options) error {
	scale := o.flatScale(l.Width, l.Height)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d">
<rect width="%[3]d" height="%[4]d" fill="%[5]s"/>
<path fill="%[6]s" shape-rendering="crispEdges" d="`, scale*l.Width, scale*l.Height, l.Width, l.Height, hex(floor), hex(wall))
	for y := range l.Height {
		for x := 0; x < l.Width; x++ {
			from := x
			for x < l.Width && l.Wall(x, y) {
				x++
			}
			if x > from {
				fmt.Fprintf(w, "M%d %dh%dv1h-%[3]dz", from, y, x-from)
			}
		}
		if err := w.WriteByte('\n'); err != nil {
			return err
		}
	}
	fmt.Fprint(w, "\"/>\n")
	if len(l.Way) > 0 {
		fmt.Fprintf(w, `<polyline fill="none" stroke="%s" stroke-width=".5" stroke-linejoin="round" points="`, hex(way))
		for _, p := range l.Way {
			fmt.Fprintf(w, "%d.5,%d.5\n", p.X, p.Y)
		}
		fmt.Fprint(w, "\"/>\n")
	}
	for i, things := range l.Things {
		fmt.Fprintf(w, `<path class="%s" fill="%s" d="`, escapeXML(things.Name), thingHex(i))
		for _, p := range things.Places {
			fmt.Fprintf(w, "M%d.5 %dl.5.5-.5.5-.5-.5z\n", p[0], p[1])
		}
		fmt.Fprint(w, "\"/>\n")
	}
	// The ends differ in shape too, for printers without colour.
	for _, e := range l.ends() {
		fmt.Fprintf(w, `<rect id="%s" x="%d" y="%d" width="1" height="1" rx="%g" fill="%s"/>`+"\n",
			KindNames[e.kind], e.X, e.Y, float64(exit-e.kind)/2, hex(e.kind))
	}
	_, err := w.WriteString("</svg>\n")
	return err
}
