package life

import "strings"

// A Pattern is a well-known start for Conway's rule.
type Pattern struct {
	Name, About string
	RLE         string // the cells, with no rule, as package pattern reads them
}

// Patterns returns the starts that have names.
func Patterns() []Pattern {
	return []Pattern{
		{"glider", "travels a cell aslant every 4 steps", "x = 3, y = 3\nbo$2bo$3o!"},
		{"spaceship", "the lightweight one: travels 2 cells every 4 steps", "x = 5, y = 4\nbo2bo$o$o3bo$4o!"},
		{"pulsar", "repeats every 3 steps",
			"x = 13, y = 13\n2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
		{"pentadecathlon", "repeats every 15 steps", "x = 10, y = 3\n2bo4bo$2ob4ob2o$2bo4bo!"},
		{"glider-gun", "Gosper's: fires a glider every 30 steps",
			"x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
		{"diehard", "7 cells that vanish after 130 steps", "x = 8, y = 3\n6bo$2o$bo3b3o!"},
		{"r-pentomino", "5 cells that settle after 1,103 steps", "x = 3, y = 3\nb2o$2o$bo!"},
		{"acorn", "7 cells that settle after 5,206 steps", "x = 7, y = 3\nbo$3bo$2o2b3o!"},
	}
}

// FindPattern returns the pattern of that name or apgcode, in either case.
func FindPattern(name string) (Pattern, bool) {
	if rle, ok := apgcodeRLE(strings.ToLower(name)); ok {
		return Pattern{Name: name, RLE: rle}, true
	}
	for _, p := range Patterns() {
		if strings.EqualFold(p.Name, name) {
			return p, true
		}
	}
	return Pattern{}, false
}
