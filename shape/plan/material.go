package plan

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// A Material is one of the usual ones, or its constants, or both.
type Material struct {
	Name     string   `toml:"name,omitempty"`
	Young    modulus  `toml:"young,omitempty"`
	Poisson  *float64 `toml:"poisson,omitempty"`
	Density  density  `toml:"density,omitempty"`  // in g/cm³
	Strength modulus  `toml:"strength,omitempty"` // in MPa
}

type constants struct{ young, poisson, density, strength float64 }

// materials has typical values. The metals' strengths are at yield, for S235, 6061-T6 and Ti-6Al-4V;
// concrete's is in tension.
var materials = map[string]constants{
	"":          {1, 0.3, 0, 0},
	"steel":     {210e3, 0.3, 7.85, 235},
	"aluminium": {69e3, 0.33, 2.7, 240},
	"aluminum":  {69e3, 0.33, 2.7, 240}, //nolint:misspell // as Americans write it
	"titanium":  {114e3, 0.34, 4.43, 830},
	"concrete":  {30e3, 0.2, 2.4, 3},
	"pla":       {3500, 0.36, 1.24, 50},
	"abs":       {2200, 0.35, 1.04, 35},
}

func unknownMaterial(name string) error {
	return fmt.Errorf("material %.40q is unknown: name steel, aluminium, titanium, concrete, pla or abs, "+
		"or leave out the name and give young, poisson, density and strength", name)
}

func (m Material) constants() (constants, error) {
	c, ok := materials[strings.ToLower(m.Name)]
	if !ok {
		return c, unknownMaterial(m.Name)
	}
	if m.Young < 0 || m.Density < 0 || m.Strength < 0 {
		return c, errors.New("young, density and strength must be above 0")
	}
	if m.Density > 30 {
		return c, fmt.Errorf(`a density of %g g/cm3 is more than any material's: write "%[1]g kg/m3"`, m.Density)
	}
	if m.Poisson != nil {
		c.poisson = *m.Poisson
	}
	c.young = cmp.Or(float64(m.Young), c.young)
	c.density = cmp.Or(float64(m.Density), c.density)
	c.strength = cmp.Or(float64(m.Strength), c.strength)
	return c, nil
}

// Physical reports whether the plan has a material, so that its figures have units.
func (p *Plan) Physical() bool { return p.Material.Name != "" || p.Material.Young > 0 }
