package tune

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Verdict says what the unseen worlds show.
type Verdict string

// The verdicts.
const (
	Better     Verdict = "better"     // it takes more points
	MoreFood   Verdict = "more_food"  // its food margin is wider, but a gain in points is not shown
	NotShown   Verdict = "not_shown"  // the difference may be chance
	Worse      Verdict = "worse"      // it takes fewer points, or no more and less food, so the original is kept
	Unchanged  Verdict = "unchanged"  // the original won the search
	Unfinished Verdict = "unfinished" // nothing was measured
)

// A Gain compares the tuned brain with the original, on worlds that the search did not see.
type Gain struct {
	FirstWorld uint64     `json:"first_world"` // they count up from this seed of [worldgen.Generate]
	Worlds     int        `json:"worlds"`
	Share      Difference `json:"share"`  // of the points on offer, from 0 to 1
	Margin     Difference `json:"margin"` // its food less the opponent's, in a match
}

// A Difference is two means, and the 95% interval of the second less the first.
type Difference struct {
	Original float64 `json:"original"`
	Tuned    float64 `json:"tuned"`
	Gain     float64 `json:"gain"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

func measure(original, tuned []outcome, first uint64) *Gain {
	g := &Gain{
		FirstWorld: first, Worlds: len(original),
		Share:  compare(original, tuned, func(o outcome) float64 { return float64(o.points) / 4 }),
		Margin: compare(original, tuned, func(o outcome) float64 { return float64(o.margin) / 2 }),
	}
	g.Share.Low, g.Share.High = max(g.Share.Low, -1), min(g.Share.High, 1)
	return g
}

// compare gives Student's interval for the differences, world by world.
func compare(original, tuned []outcome, of func(outcome) float64) Difference {
	var before, after, squares float64
	for i := range original {
		a, b := of(original[i]), of(tuned[i])
		before, after, squares = before+a, after+b, squares+(b-a)*(b-a)
	}
	n := float64(len(original))
	gain := (after - before) / n
	// Worlds that all agree do not prove that every world would. This floor gives
	// about the rule of three: an event not seen in n tries may have a chance of 3/n.
	spread := max(squares-n*gain*gain, 2)
	reach := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * math.Sqrt(spread/(n-1)/n)
	// Four places hide how processors round.
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 }
	return Difference{round(before / n), round(after / n), round(gain), round(gain - reach), round(gain + reach)}
}

func (g *Gain) verdict() Verdict {
	switch {
	case g.Share.Low > 0:
		return Better
	case g.Share.High < 0, g.Share.Gain <= 0 && g.Margin.High < 0:
		return Worse
	case g.Share.Gain >= 0 && g.Margin.Low > 0:
		return MoreFood
	}
	return NotShown
}
