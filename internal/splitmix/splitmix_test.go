package splitmix

import "testing"

func TestTheStreamFromZeroIsSplitMix64s(t *testing.T) {
	for i, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if nth, next := Nth(uint64(i+1)), Next(uint64(i)*Gamma); nth != want || next != want {
			t.Errorf("output %d: Nth gives %x and Next %x, want %x", i+1, nth, next, want)
		}
	}
}
