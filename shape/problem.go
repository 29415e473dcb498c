// Package shape finds stiff, light plane structures: topology optimisation by
// a hybrid cellular automaton, or by SIMP for comparison.
//
// Cells run in rows from the top left: cell (x, y) has index y*Width+x. Nodes
// are the cells' corners, from (0, 0) at the top left to (Width, Height). As
// everywhere in formic y grows down, so a weight is a positive FY. Any
// consistent units will do, such as N, mm and MPa.
package shape

// MaxCells is the size of the largest problem.
const MaxCells = 2_000_000

// A Region says what may become of a cell.
type Region uint8

// A Free cell is the optimiser's to fill; the others stay as they are.
const (
	Free Region = iota
	Solid
	Empty
)

// A Support holds the node (X, Y) still in one direction or both.
type Support struct {
	X, Y         int
	HoldX, HoldY bool
}

// A Load is a force on the node (X, Y). Positive FY is down.
type Load struct {
	X, Y   int
	FX, FY float64
}

// A Case is loads that act together. Weight is its share in the compliance; 0 means 1.
type Case struct {
	Name   string
	Weight float64
	Loads  []Load
}

// A Problem is a plate in plane stress, with its supports and loads.
type Problem struct {
	Name          string
	Width, Height int
	Regions       []Region // one for each cell, or nil if all are free
	Supports      []Support
	Cases         []Case
	// Young's modulus, the side of a cell and the plate's thickness; 0 means 1.
	Young, CellSize, Thickness float64
	// Poisson's ratio, taken as it is: set 0.3 for the usual metal.
	Poisson float64
}

// A Method is a way to move material.
type Method string

// The methods. The empty string means Automaton.
const (
	Automaton Method = "hca"
	SIMP      Method = "simp"
)

// A Filter is what SIMP smooths.
type Filter string

// The filters. The empty string means Sensitivity.
const (
	Sensitivity Filter = "sensitivity"
	Density     Filter = "density"
)

// A Neighbourhood is the cells whose strain energy a cell feels.
type Neighbourhood string

// The neighbourhoods. The empty string means Moore.
const (
	Moore      Neighbourhood = "moore"       // 8 neighbours
	VonNeumann Neighbourhood = "von-neumann" // 4 neighbours
	Extended   Neighbourhood = "extended"    // 24 neighbours
)

// Options steer Optimise. The zero value is the default.
type Options struct {
	Method Method
	// Volume is the share to fill of the cells that are not Empty; 0 means 0.5.
	Volume        float64
	Neighbourhood Neighbourhood // the automaton's, unless Radius or MinMember is set
	Filter        Filter        // SIMP's
	// Radius, in cells, weighs neighbours by a cone, for either method. SIMP's default is 2.4.
	Radius float64
	// MinMember, in cells, discourages thinner members at some cost in stiffness, but
	// guarantees nothing. The automaton grows by discs of that diameter, rounded up to
	// an odd number; for SIMP it is only a Radius of half as much.
	MinMember float64
	// Iterations is the most to run; 0 means 200 for the automaton and 500 for SIMP.
	Iterations int
	// Each is called after each iteration with the design so far, which is
	// valid only during the call. An error ends the run.
	Each func(*Result) error
	// EachStress gives Each the stresses and the deflection too.
	EachStress bool
}

// A Step is one iteration's point on the convergence curve.
type Step struct {
	Compliance, Volume float64
	Change             float64 // the largest change of a density that the rule then asked for
}

// A Result is a design and the figures of that very design.
type Result struct {
	Width, Height int
	Density       []float64 // from 0 to 1 for each cell
	Compliance    float64   // force × displacement, the weighted sum over the cases
	Volume        float64
	Iterations    int
	Converged     bool
	History       []Step
	// Stress is the von Mises stress at each cell's centre, in its worst case.
	Stress                     []float64
	PeakStress, PeakDeflection float64
}

// Worsened reports whether the design is less stiff than the uniform field that
// the run began with, as can happen when members are under a cell or two thick.
func (r *Result) Worsened() bool {
	return len(r.History) > 0 && r.Compliance > 1.001*r.History[0].Compliance
}

// Grey reports whether most of the material is in cells under half full, which an outline drops.
func (r *Result) Grey() bool {
	excess := 0.0
	for _, x := range r.Density {
		if x < 0.5 {
			excess += x
		} else {
			excess -= x
		}
	}
	return excess > 0
}
