package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// From firstPure down nothing does I/O, so that all of it builds for WebAssembly.
const firstPure = "web"

var doIO = []string{"os", "os/exec", "os/signal", "syscall", "io/ioutil"}

// layers are the project's parts, from the top. A part is a folder with all that is under it.
var layers = [][]string{
	{"cmd"},
	{"internal/settings"},
	{"internal/server"},
	{"internal/handlers", "internal/site"},
	{"internal/gate"},
	{"internal/store"},
	{"internal/project"},
	{"internal/history", "internal/launch", "internal/probe"},
	{"internal/atomicfile"},
	{firstPure},
	{"internal/export", "internal/locale"},
	{"internal/edit"},
	{"internal/setup"},
	{"internal/connection/connectiontest"},
	{"internal/fields/read"},
	{"internal/fields/declare"},
	{"internal/connection"},
	{"internal/compose"},
	{"internal/fields"},
	{"internal/secret"},
	{"internal/envfile"},
	{"internal/ahead", "internal/ascii", "internal/message", "internal/patterns", "internal/testenv"},
}

func partOf(folder string) (part string, depth int) {
	for depth, parts := range layers {
		if i := slices.IndexFunc(parts, func(part string) bool { return strings.HasPrefix(folder+"/", part+"/") }); i >= 0 {
			return parts[i], depth
		}
	}
	return "", -1
}

func TestImportsPointDown(t *testing.T) {
	err := fs.WalkDir(os.DirFS("../.."), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		top, _, _ := strings.Cut(file, "/")
		if entry.IsDir() && !slices.Contains([]string{".", "cmd", "internal", "web"}, top) {
			return fs.SkipDir
		}
		if path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go") {
			checkImports(t, file)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkImports(t *testing.T, file string) {
	syntax, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	part, depth := partOf(path.Dir(file))
	if part == "" {
		t.Errorf("%s is in no layer", file)
	}
	for _, spec := range syntax.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if _, pure := partOf(firstPure); depth >= pure && slices.Contains(doIO, imported) && !isForTests(file) {
			t.Errorf("%s imports %s, but is to do no I/O", file, imported)
		}
		folder, ours := strings.CutPrefix(imported, "configui/")
		if other, otherDepth := partOf(folder); ours && other != part && otherDepth <= depth {
			t.Errorf("%s imports %s, which is not below it", file, folder)
		}
	}
}

func isForTests(file string) bool {
	return slices.ContainsFunc([]string{"/testenv/", "/realloader/", "/connectiontest/"}, func(folder string) bool { return strings.Contains(file, folder) })
}
