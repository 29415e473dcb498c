package words

import (
	"math"
	"testing"
)

func TestNumberGroupsDigits(t *testing.T) {
	for n, want := range map[int64]string{
		0: "0", 999: "999", -999: "-999", 1000: "1,000", -1000: "-1,000", -100000: "-100,000", 1234567: "1,234,567",
		math.MinInt64: "-9,223,372,036,854,775,808",
	} {
		if got := Number(n); got != want {
			t.Errorf("%d is %s", n, got)
		}
	}
}
