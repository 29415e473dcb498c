package life

// A Definition is a rule that does more than count the eight neighbours. It must be comparable.
type Definition interface {
	// String spells the rule as Golly does.
	String() string
	// Range is the farthest that the rule looks, across or down.
	Range() int
	// Next returns the state that follows, given those of the cells at each offset. Every
	// quicker way to run the rule is held equal to it.
	Next(at func(dx, dy int) uint8) uint8
}
