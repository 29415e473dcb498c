package livetool

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

var updateLive = flag.Bool("update-live", false, "rewrite the tables in docs/live.md")

func controlTable() string {
	text := "| Group | Control | Values | Default | What it does |\n|---|---|---|---|---|\n"
	for _, c := range live.Controls(live.Over) {
		values, usual, source := c.Format(c.Min)+" to "+c.Format(c.Max), c.Format(c.Default), c.ID.Control(live.Source)
		switch c.Kind {
		case live.Choice:
			values = strings.Join(c.Choices, ", ")
		case live.Switch:
			values = "on, off"
		case live.Button:
			values, usual = "button", ""
		case live.Text:
			values, usual = "text", ""
		}
		if !Has(live.Source, c.ID) {
			usual = "– / " + usual
		} else if source.Default != c.Default {
			usual = source.Format(source.Default) + " / " + usual
		}
		text += fmt.Sprintf("| %s | `%s` | %s | %s | %s |\n", c.Group, c.Key, values, usual, c.Help)
	}
	return text
}

func presetTable() string {
	text := "| Preset | Sets |\n|---|---|\n"
	for _, p := range live.Presets() {
		var changes []string
		s := live.Defaults(live.Over)
		s.Apply(p)
		for _, c := range live.Controls(live.Over) {
			if c.ID == live.TypedRule && s.TypedRule != "" {
				changes = append(changes, "rule "+s.TypedRule)
			} else if s.Get(c.ID) != c.Default {
				changes = append(changes, c.Key+" "+c.Format(s.Get(c.ID)))
			}
		}
		text += fmt.Sprintf("| `%s` | %s |\n", p.Key, strings.Join(changes, ", "))
	}
	return text
}

func TestLiveManualIsTrue(t *testing.T) {
	const path = "../../../docs/live.md"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	for _, table := range []string{controlTable(), presetTable()} {
		head, _, _ := strings.Cut(table, "\n")
		if *updateLive {
			page = regexp.MustCompile(regexp.QuoteMeta(head)+`\n(\|.*\n)*`).ReplaceAllLiteralString(page, table)
			if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if !strings.Contains(page, table+"\n") {
			t.Errorf("the table %q is stale: run go test ./internal/tool/livetool -update-live", head)
		}
	}
	for _, limit := range []string{
		words.Count(live.MaxRounds, "round"), words.Count(live.MaxColumns, "column"), words.Count(live.MaxSide, "pixel"), words.Count(live.MaxChanges, "change"),
	} {
		if !strings.Contains(page, limit) {
			t.Errorf("the limit of %s is not stated", limit)
		}
	}
}
