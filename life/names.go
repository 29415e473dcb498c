package life

import "strings"

// A Name is a well-known rule.
type Name struct{ Name, Rule string }

// Names returns the names that [ParseRule] knows.
func Names() []Name {
	return []Name{
		{"life", "B3/S23"},
		{"conway", "B3/S23"},
		{"highlife", "B36/S23"},
		{"maze", "B3/S12345"},
		{"mazectric", "B3/S1234"},
		{"cave", "B5678/S45678"},
		{"anneal", "B4678/S35678"},
		{"coral", "B3/S45678"},
		{"day-and-night", "B3678/S34678"},
		{"diamoeba", "B35678/S5678"},
		{"life-without-death", "B3/S012345678"},
		{"morley", "B368/S245"},
		{"replicator", "B1357/S1357"},
		{"seeds", "B2/S"},
		{"2x2", "B36/S125"},
		{"brians-brain", "B2/S/C3"},
		{"star-wars", "B2/S345/C4"},
		{"just-friends", "B2-a/S12"},
		{"tlife", "B3/S2-i34q"},
		{"bosco", "R5,C0,M1,S34..58,B34..45,NM"},
		{"majority", "R4,C0,M1,S41..81,B41..81,NM"},
		{"waffle", "R7,C0,M1,S100..200,B75..170,NM"},
	}
}

var plainName = strings.NewReplacer(" ", "", "-", "", "_", "", "'", "", "’", "", "&", "and")

// spelling returns the rule that text names, or else text.
func spelling(text string) string {
	plain := plainName.Replace(strings.ToLower(text))
	if plain == "conwayslife" || plain == "gameoflife" {
		plain = "life"
	}
	for _, n := range Names() {
		if plainName.Replace(n.Name) == plain {
			return n.Rule
		}
	}
	return text
}
