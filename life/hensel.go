package life

import (
	"fmt"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/formic-lab/formic/internal/lazy"
)

// henselShapes has, for each count, one arrangement of the neighbours for each of Hensel's
// letters. The others are its turns and mirror images. From 5 up, a letter places the dead.
var henselShapes = [5]map[rune]string{
	1: {'c': "NE", 'e': "N"},
	2: {'a': "N NE", 'c': "NE SE", 'e': "N E", 'i': "N S", 'k': "N SE", 'n': "NE SW"},
	3: {
		'a': "N NE E", 'c': "NE SE SW", 'e': "N E S", 'i': "NW N NE", 'j': "W N NE",
		'k': "N E SW", 'n': "N NE SE", 'q': "N NE SW", 'r': "N NE S", 'y': "N SE SW",
	},
	4: {
		'a': "N NE E SE", 'c': "NE SE SW NW", 'e': "N E S W", 'i': "N NE SE S", 'j': "N NE S W",
		'k': "N NE SE W", 'n': "NW N NE SE", 'q': "N NE E SW", 'r': "N NE E S", 't': "NW N NE S",
		'w': "SW W N NE", 'y': "N NE SE SW", 'z': "N NE S SW",
	},
}

// henselLetters has the letter of each arrangement, which is 0 if its neighbours are all alike.
var henselLetters = sync.OnceValue(func() (letters *[allAlive + 1]rune) {
	letters = new([allAlive + 1]rune)
	compass := strings.Fields("NW N NE W . E SW S SE")
	for count, shapes := range henselShapes {
		for letter, shape := range shapes {
			for symmetry := range 8 {
				var b arrangement
				for point := range strings.FieldsSeq(shape) {
					b |= 1 << reflected(slices.Index(compass, point), symmetry)
				}
				letters[b], letters[b|middle] = letter, letter
				if count < 4 {
					letters[b^allAlive], letters[b^allAlive^middle] = letter, letter
				}
			}
		}
	}
	return letters
})

// reflected moves a place in an arrangement by one of the square's eight symmetries.
func reflected(place, symmetry int) int {
	x, y := place%3, place/3
	if symmetry&1 != 0 {
		x = 2 - x
	}
	if symmetry&2 != 0 {
		y = 2 - y
	}
	if symmetry&4 != 0 {
		x, y = y, x
	}
	return 3*y + x
}

// lettersOf returns a count's letters in order. 0 and 8 have only the letter 0.
func lettersOf(count int) string {
	if count%8 == 0 {
		return "\x00"
	}
	return string(slices.Sorted(maps.Keys(henselShapes[min(count, 8-count)])))
}

const henselTerm = `(\d)(?:(-?)([aceijknqrtwyz]+))?`

var (
	henselTerms = lazy.Compile(henselTerm)
	// In these, b and s stand for terms and n for the states.
	henselRules = sync.OnceValue(func() (forms []*regexp.Regexp) {
		parts := strings.NewReplacer("{b}", `(?P<b>(?:`+henselTerm+`)*)`, "{s}", `(?P<s>(?:`+henselTerm+`)*)`,
			"{n}", `(?:[/_][cg]?(?P<n>\d+))?`)
		for _, form := range []string{
			`b{b}(?:[/_]?s{s}{n})?`, `s{s}[/_]?b{b}{n}`, `{s}[/_]{b}{n}`, `g(?P<n>\d+)b{b}s{s}`, `b{b}[/_]{s}`,
		} {
			forms = append(forms, regexp.MustCompile("^"+parts.Replace(form)+"$"))
		}
		return forms
	})
)

// splitHensel returns the parts of a rule, if it has any of Hensel's letters.
func splitHensel(text string) (birth, survival, states string, ok bool) {
	for _, form := range henselRules() {
		if m := form.FindStringSubmatch(strings.ToLower(text)); m != nil {
			birth, survival = m[form.SubexpIndex("b")], m[form.SubexpIndex("s")]
			if i := form.SubexpIndex("n"); i >= 0 {
				states = m[i]
			}
			return birth, survival, states, strings.Trim(birth+survival, "0123456789") != ""
		}
	}
	return "", "", "", false
}

// A letterSet has the chosen letters for each count, in order.
type letterSet [9]string

func parseLetters(terms string) (set letterSet, err error) {
	for _, m := range henselTerms().FindAllStringSubmatch(terms, -1) {
		count, without, letters := int(m[1][0]-'0'), m[2] != "" || m[3] == "", m[3]
		if count > 8 {
			return set, fmt.Errorf("%s: a cell has 8 neighbours, so use counts from 0 to 8", m[0])
		}
		all := lettersOf(count)
		if strings.Trim(letters, all) != "" && count%8 == 0 {
			return set, fmt.Errorf("%.20s: %d takes no letters", m[0], count)
		}
		if strings.Trim(letters, all) != "" {
			return set, fmt.Errorf("%.20s: the letters after %d are %s", m[0], count, all)
		}
		set[count] = keepLetters(all, func(letter rune) bool {
			return strings.ContainsRune(letters, letter) != without || strings.ContainsRune(set[count], letter)
		})
	}
	return set, nil
}

func keepLetters(letters string, keep func(rune) bool) string {
	return string(slices.DeleteFunc([]rune(letters), func(letter rune) bool { return !keep(letter) }))
}

// String spells each count in the shorter way, as Golly does.
func (set letterSet) String() string {
	var text strings.Builder
	for count, with := range set {
		without := keepLetters(lettersOf(count), func(letter rune) bool { return !strings.ContainsRune(with, letter) })
		switch {
		case with == "":
		case without == "":
			fmt.Fprint(&text, count)
		case len(without)+1 < len(with):
			fmt.Fprint(&text, count, "-", without)
		default:
			fmt.Fprint(&text, count, with)
		}
	}
	return text.String()
}

// parseHensel makes a rule from the parts that splitHensel gives. One that comes to no
// more than counts is a counting rule.
func parseHensel(birthTerms, survivalTerms, stateDigits string) (Rule, error) {
	birth, err := parseLetters(birthTerms)
	if err != nil {
		return Rule{}, err
	}
	survival, err := parseLetters(survivalTerms)
	if err != nil {
		return Rule{}, err
	}
	states, spelling := 2, fmt.Sprintf("B%v/S%v", birth, survival)
	if stateDigits != "" {
		states, _ = strconv.Atoi(stateDigits) // Check refuses what a failure leaves
	}
	if _, _, _, lettered := splitHensel(spelling); !lettered {
		return Rule{Birth: countSet(birth.String()), Survival: countSet(survival.String()), States: states}, nil
	}
	if states > 2 {
		spelling = fmt.Sprintf("%v/%v/%d", survival, birth, states)
	}
	return arrangedRule(spelling, states, Moore, func(b arrangement) bool {
		set := &birth
		if b&middle != 0 {
			set = &survival
		}
		return strings.ContainsRune(set[bits.OnesCount16(uint16(b&^middle))], henselLetters()[b])
	}), nil
}
