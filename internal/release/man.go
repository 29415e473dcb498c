package main

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// An edition is what the foot of every man page says.
type edition struct{ version, date string }

// pages returns the roff of every command's page, by name. Cobra's own generator reads
// help as Markdown, which runs our tables together and eats the * and _ of rules and counts.
func (e edition) pages(root *cobra.Command) map[string]string {
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	pages := map[string]string{}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		pages[pageName(cmd)] = e.page(cmd)
		for _, member := range members(cmd) {
			visit(member)
		}
	}
	visit(root)
	return pages
}

func pageName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

func members(cmd *cobra.Command) (shown []*cobra.Command) {
	for _, member := range cmd.Commands() {
		if member.IsAvailableCommand() {
			shown = append(shown, member)
		}
	}
	return shown
}

func (e edition) page(cmd *cobra.Command) string {
	cmd.InitDefaultHelpFlag()
	var r roff
	r.request(`.TH "%s" 1 "%s" "formic %s" "formic manual"`, strings.ToUpper(pageName(cmd)), e.date, e.version)
	r.request(".nh\n.ad l") // ragged and unhyphenated, so that flags and file names stay whole
	r.request(".SH NAME\n%s \\- %s", pageName(cmd), escape(cmd.Short))
	r.request(".SH SYNOPSIS\n.B %s", cmd.CommandPath())
	if cmd.HasAvailableSubCommands() {
		r.text("COMMAND [flags]")
	} else {
		r.text(strings.TrimSpace(strings.TrimPrefix(cmd.UseLine(), cmd.CommandPath())))
	}
	r.request(".SH DESCRIPTION")
	r.prose(cmp.Or(cmd.Long, cmd.Short+"."))
	if cmd.HasAvailableSubCommands() {
		r.request(".SH COMMANDS")
		for _, member := range members(cmd) {
			r.request(".TP\n.BR %s (1)", escape(pageName(member)))
			r.text(member.Short)
		}
	}
	r.request(".SH OPTIONS")
	cmd.LocalFlags().VisitAll(r.option)
	cmd.InheritedFlags().VisitAll(r.option)
	if cmd.Example != "" {
		r.request(".SH EXAMPLES")
		r.prose(cmd.Example)
	}
	if cmd.HasParent() {
		r.request(".SH SEE ALSO\n.BR %s (1)", escape(pageName(cmd.Parent())))
	} else {
		r.request(".SH EXIT STATUS")
		r.text("0 when done, 1 after a failure, 2 for wrong use, and 130 when interrupted.")
	}
	return r.String()
}

type roff struct{ strings.Builder }

func (r *roff) request(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

// text starts with an empty character, so that a full stop is not taken for a request.
func (r *roff) text(line string) { r.request(`\&%s`, escape(line)) }

// prose fills paragraphs, but keeps indented lines as they are.
func (r *roff) prose(text string) {
	for paragraph := range strings.SplitSeq(strings.Trim(text, "\n"), "\n\n") {
		r.request(".PP")
		for line := range strings.SplitSeq(strings.ReplaceAll(paragraph, "\t", "  "), "\n") {
			if strings.HasPrefix(line, " ") {
				r.request(".nf\n\\&%s\n.fi", escape(line))
			} else {
				r.text(line)
			}
		}
	}
}

// option words a flag as --help does.
func (r *roff) option(flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	var alone pflag.FlagSet
	alone.AddFlag(flag)
	name, meaning, _ := strings.Cut(strings.TrimSpace(alone.FlagUsages()), "  ")
	r.request(".TP\n\\fB%s\\fR", escape(name))
	r.text(strings.Join(strings.Fields(meaning), " "))
}

// escape keeps what must be typed as it is typed, in ASCII that any roff reads.
func escape(text string) string {
	var out strings.Builder
	for _, c := range text {
		switch name, special := roffNames[c]; {
		case special:
			out.WriteString(name)
		case c > unicode.MaxASCII:
			fmt.Fprintf(&out, `\[u%04X]`, c)
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

var roffNames = map[rune]string{'\\': `\e`, '-': `\-`, '\'': `\(aq`, '`': `\(ga`, '^': `\(ha`, '~': `\(ti`}
