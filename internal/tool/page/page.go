// Package page is what formic's reports share: each is one web page, which needs no
// other file and no script.
//
// It does without html/template, which stops the linker from dropping unused methods, and
// so would add a third to the command line that the studio's static site downloads.
package page

import (
	_ "embed"
	"fmt"
	"html"
	"strings"
)

//go:embed head.html
var head string

// Head returns the start of a page.
func Head(title string) string { return strings.Replace(head, "TITLE", html.EscapeString(title), 1) }

// A Builder collects markup.
type Builder struct{ strings.Builder }

// Addf adds markup, in which each %v stands for a value as text. It may be in an element or
// in a quoted attribute, but must not choose a link or a style.
func (b *Builder) Addf(markup string, values ...any) {
	texts := make([]any, len(values))
	for i, v := range values {
		texts[i] = html.EscapeString(fmt.Sprint(v))
	}
	_, _ = fmt.Fprintf(b, markup, texts...)
}
