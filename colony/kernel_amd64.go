//go:build !purego

package colony

import "golang.org/x/sys/cpu"

func turns(e *engine) uint32 {
	switch {
	case e.together:
		return turnsTogether(e)
	case cpu.X86.HasBMI1:
		return turnsBMI(e)
	}
	return turnsPortable(e)
}

func canFlipTogether() bool { return cpu.X86.HasBMI1 && cpu.X86.HasAVX2 }

// turnsTogether leaves each round's Flips to its end.
//
//go:noescape
func turnsTogether(e *engine) uint32

//go:noescape
func turnsBMI(e *engine) uint32

// drawLanes is the draws that are made at once.
const drawLanes = 32

func fillDraws(draws *[drawBatch]uint32, random uint32, odds []divisor) uint32 {
	if !cpu.X86.HasAVX2 {
		return fillDrawsPortable(draws, random, odds)
	}
	// Any number of steps of the generator is one multiplication and one addition too.
	var lanes [drawLanes]uint32
	factor, added := uint32(1), uint32(0)
	for i := range lanes {
		factor, added = factor*randomFactor, added*randomFactor+1
		lanes[i] = random*factor + added
	}
	fillDrawsAVX2(draws, &lanes, factor, added, odds)
	return (lanes[0] - 1) * inverseFactor
}

//go:noescape
func fillDrawsAVX2(draws *[drawBatch]uint32, lanes *[drawLanes]uint32, factor, added uint32, odds []divisor)
