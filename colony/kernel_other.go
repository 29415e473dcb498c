//go:build !amd64 || purego

package colony

func turns(e *engine) uint32 { return turnsPortable(e) }

func canFlipTogether() bool { return false }

func fillDraws(draws *[drawBatch]uint32, random uint32, odds []divisor) uint32 {
	return fillDrawsPortable(draws, random, odds)
}
