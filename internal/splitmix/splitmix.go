// Package splitmix is SplitMix64, from which the engines draw their seeded numbers.
// What a seed gives depends on it, so it never changes.
package splitmix

// Gamma is what the generator adds to its state at each step.
const Gamma = 0x9e3779b97f4a7c15

// Scramble is the generator's finaliser.
func Scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Next returns the output that follows a state. It keeps seeds 1, 2, 3… unlike.
func Next(state uint64) uint64 { return Scramble(state + Gamma) }

// Nth returns the nth output from state 0.
func Nth(n uint64) uint64 { return Scramble(n * Gamma) }
