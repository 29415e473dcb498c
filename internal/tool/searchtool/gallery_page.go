package searchtool

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/internal/tool/page"
	"github.com/formic-lab/formic/internal/words"
)

//go:embed gallery.css
var style string

const choices = `<form>
<fieldset><legend>Sort by</legend>
<label><input type="radio" name="sort" id="period" checked> longest period</label>
<label><input type="radio" name="sort" id="onset"> latest onset</label>
<label><input type="radio" name="sort" id="family"> %v</label>
</fieldset>
<fieldset><legend>Show</legend>
<label><input type="checkbox" id="highway" checked> highways</label>
<label><input type="checkbox" id="cycle" checked> cycles</label>
<label><input type="checkbox" id="unresolved" checked> unresolved</label>
</fieldset>`

func (g *gallery) markup(records []search.Record, pictures map[int]casePicture) string {
	var b page.Builder
	title := g.family.String()
	s := g.summary
	b.WriteString(page.Head(title) + "<style>\n" + style + "</style>\n")
	b.Addf("<h1>%v</h1>\n", title)
	b.Addf("<p>With %v each: %v and %v, all proved, and %v unresolved.", words.Count(g.budget.Steps, "step"),
		words.Count(s.Highways, "highway"), words.Count(s.Cycles, "cycle"), words.Number(s.Unresolved))
	if kinds := describeKinds(s); kinds != "" {
		b.Addf(" %v", kinds)
	}
	if missing := int64(g.family.Count) - s.Total(); missing != 0 {
		b.Addf(" The search was interrupted with %v to go.", words.Number(missing))
	}
	b.Addf("</p>\n")
	g.addCensus(&b, pictures)
	if shown := int64(len(records)); shown < s.Total() {
		b.Addf("<p>Here are %v of them: ", words.Number(shown))
		if len(g.filter) == 0 {
			b.Addf("the longest periods, the latest onsets and an even sample of each kind of the unresolved.</p>")
		} else {
			b.Addf("those of the kinds asked for, or an even sample of each.</p>")
		}
	}
	b.Addf("\n"+choices, g.family.Noun())
	g.addKindChoices(&b)
	b.Addf("\n</form>\n<main>")
	byPeriod, byOnset := ranks(records, search.ByPeriod), ranks(records, search.ByOnset) // for the style sheet
	for _, r := range records {
		b.Addf("\n"+`<figure class="%v" style="--period:%v;--onset:%v">`,
			strings.TrimSpace(fmt.Sprint(r.Verdict, " ", r.Kind())), byPeriod[r.N], byOnset[r.N])
		g.addCard(&b, r, pictures[r.N])
	}
	b.Addf("\n</main>\n</html>\n")
	return b.String()
}

func (g *gallery) addKindChoices(b *page.Builder) {
	kinds := slices.DeleteFunc(growth.Kinds(), func(k growth.Kind) bool { return g.unresolved[k] == nil })
	if len(kinds) < 2 {
		return
	}
	b.Addf("\n<fieldset><legend>Kinds</legend>")
	for _, kind := range kinds {
		b.Addf("\n"+`<label><input type="checkbox" id="%v" checked> %v</label>`, kind, kind)
	}
	b.Addf("\n</fieldset>")
}

// ranks returns the place of each case in an order, by its number.
func ranks(records []search.Record, order func(a, b search.Record) int) map[int]int {
	places := map[int]int{}
	for place, r := range slices.SortedFunc(slices.Values(records), order) {
		places[r.N] = place
	}
	return places
}

// addCard fills and ends the figure of a case.
func (g *gallery) addCard(b *page.Builder, c search.Record, picture casePicture) {
	openCard(b, picture)
	if c.Size != "" {
		b.Addf("seed %v", c.Seed)
	} else {
		// A table may break between its moves.
		for part := range strings.SplitAfterSeq(words.Clip(c.Rule, 120), "},") {
			b.Addf("%v<wbr>", part)
		}
	}
	b.Addf("</h2>\n<dl><dt>verdict<dd>%v", c.Verdict)
	if c.Period != 0 {
		b.Addf("<dt>period<dd>%v<dt>onset<dd>%v", words.Number(c.Period), words.Number(c.Onset))
	} else {
		b.Addf("<dt>steps<dd>%v", words.Number(c.Steps))
	}
	if c.Verdict == analysis.Highway {
		b.Addf("<dt>drift<dd>%v", describeDrift(c.Drift))
	}
	if c.Name != "" {
		b.Addf("<dt>name<dd>%v", c.Name)
	}
	if c.Limit != "" {
		b.Addf("<dt>cut short by<dd>%v", c.Limit)
	}
	if c.Kind() != "" {
		b.Addf("<dt>kind seen<dd>%v", c.Kind())
	}
	if o := c.Observed; o != nil && o.Law != nil {
		b.Addf(`<dt>from step<dd title="%v">%v`, o.Law.Step, words.Number(o.Law.Onset))
	}
	if o := c.Observed; o != nil {
		b.Addf("<dt>growth seen<dd>%v<dt>symmetry seen<dd>%v", fmt.Sprintf("%.2f", o.Growth), o.Symmetry)
	}
	g.closeCard(b, c.Case, picture)
}

// openCard adds a figure's picture, and begins its heading.
func openCard(b *page.Builder, picture casePicture) {
	b.Addf(`<img src="data:image/png;base64,%v" alt="The cells at step %v"><figcaption>`+"\n<h2>",
		base64.StdEncoding.EncodeToString(picture.PNG), words.Number(picture.Steps))
}

// closeCard ends a figure's list, and then the figure.
func (g *gallery) closeCard(b *page.Builder, c search.Case, picture casePicture) {
	b.Addf("</dl>\n<details><summary>at step %v</summary><code>%v</code></details></figcaption></figure>",
		words.Number(picture.Steps), analyzeCommand(g.family.Spec, c))
}
