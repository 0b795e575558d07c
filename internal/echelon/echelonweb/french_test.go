package echelonweb_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/web"
)

// codeArguments gives, for each function that makes a fault of a pack, which argument is its code.
var codeArguments = map[string]int{"newFault": 3, "refusal": 2, "badCell": 0, "fault": 1, "add": 1, "check": 1}

// codesIn lists the codes of faults that the sources hold.
func codesIn(patterns ...string) map[string]bool {
	codes, isCode := map[string]bool{}, regexp.MustCompile(`^"[a-z][A-Za-z]+"$`).MatchString
	var files []string
	for _, pattern := range patterns {
		files = append(files, must.Get(filepath.Glob(pattern))...)
	}
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for node := range ast.Preorder(must.Get(parser.ParseFile(token.NewFileSet(), file, nil, 0))) {
			for _, place := range placesOfCodes(filepath.Base(file), node) {
				if literal, ok := place.(*ast.BasicLit); ok && isCode(literal.Value) {
					codes[strings.Trim(literal.Value, `"`)] = true
				}
			}
		}
	}
	return codes
}

func placesOfCodes(file string, node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.KeyValueExpr:
		if lastName(node.Key) == "Code" {
			return []ast.Expr{node.Value}
		}
	case *ast.CallExpr:
		if at, makes := codeArguments[lastName(node.Fun)]; makes && at < len(node.Args) {
			return node.Args[at : at+1]
		}
	case *ast.CaseClause:
		// These files say each code in English, however it was made.
		if file == "fault.go" || file == "refusal.go" {
			return node.List
		}
	}
	return nil
}

func lastName(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression.Name
	case *ast.SelectorExpr:
		return expression.Sel.Name
	}
	return ""
}

func TestEveryImportErrorIsSaidInFrench(t *testing.T) {
	french := must.Get(web.Embedded()).Messages[web.French]
	codes := codesIn("../packs/*.go", "../packs/packfile/*.go", "../packs/sheet/*.go", "../../../draft/pack/*.go")
	for code := range codes {
		if french["packs.fault."+code] == "" {
			t.Errorf("the fault %s has no French text", code)
		}
	}
	for key := range french {
		if code, isFault := strings.CutPrefix(key, "packs.fault."); isFault && !codes[code] {
			t.Errorf("no source was seen to give the fault %s: the text or this test is out of date", code)
		}
	}

	// These values are English sentences, or the English names of columns.
	english := map[string]string{
		"packs.fault.unreadable": "{value}", "packs.fault.badSettings": "{value}", "packs.fault.undraftable": "{value}", "packs.fault.noHeader": "{want}",
		"error.badCareerFile": "{reason}", "error.packPastLimits": "{reason}", "error.careerUnreadable": "{reason}",
		"error.packHasFaults": "{first}", "error.badPackChoices": "{detail}",
	}
	for key, placeholder := range english {
		if french[key] == "" || strings.Contains(french[key], placeholder) {
			t.Errorf("%s is missing or quotes English: %q", key, french[key])
		}
	}
}
