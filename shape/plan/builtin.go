package plan

// Builtin returns the plan of shape.Builtin's problem of that name, on w×h cells of 1 mm.
func Builtin(name string, w, h int) Plan {
	at := func(x, y int) []Length { return []Length{Length(x), Length(y)} }
	box := func(left, top, right, bottom int) Place {
		if left == right && top == bottom {
			return Place{At: at(left, top)}
		}
		return Place{From: at(left, top), To: at(right, bottom)}
	}
	p := Plan{Width: Length(w), Height: Length(h), Cell: 1}
	var loaded Place
	switch name {
	case "mbb":
		p.Support = []Support{{Place{Edge: "left"}, "x"}, {Place{At: at(w, h)}, "y"}}
		loaded = Place{At: at(0, 0)}
	case "cantilever":
		p.Support = []Support{{Place: Place{Edge: "left"}}}
		loaded = box(w, h/2, w, (h+1)/2)
	case "bridge":
		p.Support = []Support{{Place: Place{At: at(0, h)}}, {Place{At: at(w, h)}, "y"}}
		loaded = Place{Edge: "bottom"}
		p.Solid = []Place{loaded}
	case "l-bracket":
		leg, top := max(1, w*2/5), h-max(1, h*2/5)
		p.Support = []Support{{Place: box(0, 0, leg, 0)}}
		p.Empty = []Place{box(leg, 0, w, top)}
		loaded = Place{At: at(w, (top+h)/2)}
	}
	p.Load = []Load{{Place: loaded, Force: []Force{0, 1}}}
	return p
}
