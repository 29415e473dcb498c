package textfile

import (
	"strings"
	"testing"
)

func TestTOMLDepth(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 200) }
	for _, shallow := range []string{
		many("[[load]]\nat = [1.5, 2.5]\n"), "a = [" + many("{b.c = 1.5}, ") + "]", "# " + many("[."),
		`rule = "\"` + many("{") + `"`, "a = '" + many("[") + "'", "a = \"\"\"\n\"" + many("[") + `"""`,
		"a = '''\n'" + many("[") + "'''", many("]"), many(`\"""`),
	} {
		if err := CheckTOMLDepth([]byte(shallow)); err != nil {
			t.Errorf("%.30q: %v", shallow, err)
		}
	}
	for _, deep := range []string{
		"a = " + many("["), "a = " + many("{a="), many("a.") + "a = 1", "[" + many(`"a".`) + "a]",
		"a = " + many(`["]", `), "a = " + many(`['\', `), "a = " + many(`["""]"""", `),
		"a = " + strings.Repeat("{"+strings.Repeat("a.", 20)+"a=", 20),
	} {
		err := CheckTOMLDepth([]byte("name = '''\n'''\n" + deep))
		if err == nil || err.Error() != "line 3: this is nested more than 100 deep" {
			t.Errorf("%.30q: %v", deep, err)
		}
	}
}
