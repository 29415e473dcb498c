package page

import (
	"strings"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	var b Builder
	b.Addf(`<p title="%v">%v`, `"a"`, []string{"<b>&"})
	if got := b.String(); got != `<p title="&#34;a&#34;">[&lt;b&gt;&amp;]` {
		t.Error(got)
	}
	if got := Head("</title>"); !strings.Contains(got, "<title>&lt;/title&gt;</title>") {
		t.Error(got)
	}
}
