package golang

import (
	"errors"
	"os"
	"testing"

	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/langtest"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

func TestGo(t *testing.T) {
	const program = "package main\nimport \"os\"\nfunc main() { b := []byte{0, 0}; os.Stdin.Read(b); " +
		"os.Stdout.WriteString(answer()) }\n"
	const answer = "func answer() string { return \"42\\n\" }\n"
	secret := langtest.Outside(t, "answer.txt", "42\n")
	embedding := func(file string) string {
		return "-- a.go --\npackage main\nimport _ \"embed\"\n//go:embed " + file + "\nvar text string\n" +
			"func answer() string { return text }\n"
	}
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), []langtest.Case{
		{Name: "a newer module with packages",
			Files: "-- go.mod --\nmodule example.com/m\ngo 1.99\n-- cmd/p/p.go --\n" + program +
				"-- cmd/p/a.go --\npackage main\nimport \"example.com/m/internal/lib\"\nvar answer = lib.Answer\n" +
				"-- cmd/p/a_test.go --\nnot Go\n" +
				"-- internal/lib/lib.go --\npackage lib\nfunc Answer() string { return \"42\\n\" }\n",
			Repair: "go.mod asks for 1.99"},
		{Name: "no module, scraps and an embedded file",
			Files: "-- p.go --\n" + program + embedding("answer.txt") + "-- answer.txt --\n42\n" +
				"-- hello.go --\npackage main\nfunc main() {}\n-- notes.go --\npackage main\nfunc f( {\n",
			Repair: "Left out notes.go"},
		{
			Name: "two helpers",
			Files: "-- p.go --\n" + program + "-- a.go --\npackage main\n" + answer + "-- b.go --\npackage main\n\n" +
				answer,
			Error: "a.go, b.go",
		},
		{Name: "an error", Files: "-- src/p.go --\n" + program, Unbuilt: "src/p.go:3"},
		{
			Name:  "a module from the network",
			Files: "-- p.go --\npackage main\nimport _ \"example.org/x\"\nfunc main() {}\n",
			Error: "offline",
		},
		{
			Name:    "a file outside",
			Files:   "-- p.go --\n" + program + embedding("../../../../.."+secret),
			Unbuilt: "embed",
		},
	})
}

func TestWordsDoNotBlameTheMachine(t *testing.T) {
	level := langtest.Level(t)
	langtest.Check(t, langtest.Open(t, New(level)), []langtest.Case{
		{Name: "Go", Files: "-- p.go --\npackage main\nfunc main() { var _ int = \"signal: killed\" }\n",
			Unbuilt: "p.go:2"},
	})
}

func TestADamagedGoCacheHeals(t *testing.T) {
	if !testenv.Sweep() {
		t.Skip("compiles Go's runtime")
	}
	cache := t.TempDir()
	t.Setenv("GOCACHE", cache)
	const program = "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"42\\n\") }\n"
	cases := []langtest.Case{{Files: "-- p.go --\n" + program}}
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), cases)
	for _, file := range build.Existing(cache, "*/*-d") {
		data, err := os.ReadFile(file)
		if err = errors.Join(err, os.WriteFile(file, make([]byte, len(data)), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), cases)
}
