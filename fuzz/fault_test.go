package fuzz

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/audit/mutant"
	"github.com/umpire/umpire/internal/source"
)

// FuzzFault checks that any fault either changes the solution or is refused by name.
func FuzzFault(f *testing.F) {
	const head = "rule = 'r'\nhint = 'h'\n[[edit]]\n"
	for _, seed := range []string{
		head + "old = '1'\nnew = '2'", head + "old = '''\n if x:\n  print(1)'''\nnew = \"\\n  a\\nb\"", head, "[[edit",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		a, err := assignment.Load(fstest.MapFS{
			"assignment.toml":  {Data: []byte("format = 1\n[[rule]]\nid = 'r'\ntext = 't'\nsamples = true")},
			"samples/a.in":     {},
			"samples/a.out":    {},
			"solution/main.py": {Data: []byte("if x:\n    print(1)\n")},
			"faults/f.toml":    {Data: []byte(written)},
		}, "a", assignment.Options{})
		if err == nil {
			err = a.Faults[0].Err
		}
		if err != nil && !strings.Contains(err.Error(), "f.toml") {
			t.Fatalf("the error does not name the file: %v", err)
		} else if err == nil && a.Faults[0].Tree == a.Solution {
			t.Fatal("the fault is the solution")
		}
	})
}

// FuzzMutants checks that each mutant of any source replaces the token that it names.
func FuzzMutants(f *testing.F) {
	for _, seed := range []string{"x = -0. + 1'000 /* 2", "'''\r\n\" a<=b # 3", "s = `a` // \xff\n!.5f"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for _, name := range []string{"A.java", "a.py", "a.cpp", "a.go"} {
			for _, m := range mutant.All(&source.Tree{Files: []source.File{{Path: name, Data: []byte(code)}}}, nil) {
				if !strings.HasPrefix(m.Source[m.Offset:], m.Old) || m.Changed() == m.Source {
					t.Fatalf("%s: %+v", name, m)
				}
			}
		}
	})
}
