package antroom

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
)

func (c recipe) sizeText() string {
	sides := make([]string, len(c.size))
	for i, side := range c.size {
		sides[i] = whole(side)
	}
	return strings.Join(sides, "x")
}

func (c recipe) soupText() string { return strconv.FormatFloat(c.soup, 'f', -1, 64) }

func (c recipe) seedText() string { return strconv.FormatUint(c.seed, 10) }

// settings are in an order in which each is sound without the later ones.
func (c recipe) settings() (l stage.List) {
	square := c.lattice() == grid.Square
	l.AddIf(!square, "lattice", c.lattice().String())
	l.AddIf(!square || c.rule.String() != gallery[0].rule.String(), "rule", c.rule.String())
	l.AddIf(c.size != nil, "size", c.sizeText())
	l.AddIf(c.world != ant.Plane, "world", c.world.String())
	l.AddIf(c.soup > 0, "soup", c.soupText())
	l.AddIf(c.seed != 1, "seed", c.seedText())
	l.AddIf(c.ants > 1 && c.ants <= maxAnts, "ants", strconv.Itoa(c.ants))
	l.AddIf(c.collide != ant.Share, "collide", c.collide.String())
	return l
}

// flags returns the rule, by its name if that is shorter, and the flags that build the world.
func (c recipe) flags() (rule string, l stage.List) {
	rule, sized := c.rule.String(), c.usesSize() && c.size != nil
	if e, ok := exhibitOf(c.rule); ok && (c.lattice() != grid.Square || len(e.name) < len(rule)) {
		rule = e.name
	} else {
		l.AddIf(c.lattice() != grid.Square, "lattice", c.lattice().String())
	}
	l.AddIf(sized && c.world != ant.Field || !sized && c.world != ant.Plane, "world", c.world.String())
	l.AddIf(sized, "size", c.sizeText())
	l.AddIf(c.soup > 0, "soup", c.soupText())
	l.AddIf(c.usesSeed(), "seed", c.seedText())
	l.AddIf(c.ants > 1, "ants", strconv.Itoa(c.ants))
	l.AddIf(c.collide != ant.Share, "collide", c.collide.String())
	return rule, l
}

func whole(n int64) string { return strconv.FormatInt(n, 10) }

// count writes a number of steps as a person would type it.
func count(n int64) string {
	text := whole(n)
	if digits := strings.TrimRight(text, "0"); len(text)-len(digits) >= 6 {
		return fmt.Sprintf("%se%d", digits, len(text)-len(digits))
	}
	return text
}
