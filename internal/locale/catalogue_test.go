package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sentences finds the format of every call of message.New, and of the templates' t, in the code that the page is made of.
func sentences(t *testing.T) map[string]bool {
	found := map[string]bool{}
	files := token.NewFileSet()
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			switch format := formatOf(node).(type) {
			case nil:
			case *ast.BasicLit:
				sentence, _ := strconv.Unquote(format.Value)
				found[sentence] = true
			default:
				if !strings.HasSuffix(filepath.ToSlash(path), "templates/text.go") { // where t passes its own on
					t.Errorf("%s: the format is not a string literal, so it cannot be translated", files.Position(format.Pos()))
				}
			}
		}
		return nil
	}
	for _, root := range []string{"../../internal", "../../web"} {
		if err := filepath.WalkDir(root, visit); err != nil {
			t.Fatal(err)
		}
	}
	return found
}

func formatOf(node ast.Node) ast.Expr {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	switch function := call.Fun.(type) {
	case *ast.Ident:
		if function.Name == "t" {
			return call.Args[1]
		}
	case *ast.SelectorExpr:
		if from, ok := function.X.(*ast.Ident); ok && from.Name == "message" && function.Sel.Name == "New" {
			return call.Args[0]
		}
	}
	return nil
}

func TestEverySentenceIsTranslated(t *testing.T) {
	wanted := sentences(t)
	if len(wanted) < 100 {
		t.Fatalf("found only %d sentences", len(wanted))
	}
	gap := regexp.MustCompile(`\{\d\}`)
	gaps := func(sentence string) []string {
		return slices.Compact(slices.Sorted(slices.Values(gap.FindAllString(sentence, -1))))
	}
	for _, language := range All[1:] {
		translations := language.Translations()
		for sentence := range wanted {
			if translations[sentence] == "" {
				t.Errorf("%s lacks %q", language.Tag, sentence)
			}
		}
		for sentence, translation := range translations {
			if !wanted[sentence] {
				t.Errorf("%s has %q, which nothing says", language.Tag, sentence)
			}
			if !slices.Equal(gaps(sentence), gaps(translation)) {
				t.Errorf("%s has other gaps in %q", language.Tag, sentence)
			}
		}
	}
}
