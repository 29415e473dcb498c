package layers

import (
	"go/ast"
	"slices"
	"strings"
	"testing"
)

// bypasses are the ways round a run's plan of files, and round its streams.
var bypasses = map[string][]string{
	"os":       {"Open", "OpenFile", "Create", "ReadFile", "WriteFile", "Rename", "Stdin", "Stdout", "Stderr"},
	"safefile": {"Open", "Create", "Write", "Move"},
	"video":    {"Start"},
}

func TestToolsReachFilesOnlyThroughThePlan(t *testing.T) {
	for folder, p := range readPackages(t) {
		if !within(folder, "internal/tool") {
			continue
		}
		for name, file := range p.code {
			for node := range ast.Preorder(file) {
				use, isUse := node.(*ast.SelectorExpr)
				if !isUse {
					continue
				}
				if from, ok := use.X.(*ast.Ident); ok && slices.Contains(bypasses[from.Name], use.Sel.Name) {
					t.Errorf("%s uses %s.%s: use the tool.Env", name, from.Name, use.Sel.Name)
				}
			}
		}
	}
}

func TestToolsKnowNoCommandLineTerminalClusterOrOtherTool(t *testing.T) {
	barred := []string{"github.com/spf13", module + "internal/tui", module + "internal/cluster"}
	for folder, p := range readPackages(t) {
		if !within(folder, "internal/tool") {
			continue
		}
		for name, file := range p.code {
			for _, imported := range importsOf(file) {
				isTool := within(imported, module+"internal/tool") && imported != module+"internal/tool" && strings.HasSuffix(imported, "tool")
				isOther := isTool && !within(module+folder, imported)
				if isOther || slices.ContainsFunc(barred, func(root string) bool { return within(imported, root) }) {
					t.Errorf("%s imports %s", name, imported)
				}
			}
		}
	}
}
