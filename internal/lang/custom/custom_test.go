package custom

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/langtest"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

func TestCustom(t *testing.T) {
	const script = "-- p.sh --\nread n; echo $((n * $(cat factor))); echo 3 > factor\n"
	for _, c := range []struct {
		build, run string
		langtest.Case
	}{
		{"", "sh p.sh", langtest.Case{Name: "no build", Files: script + "-- provided/factor --\n2\n"}},
		{
			"echo 2 > factor; mkdir out; ln -s ../p.sh out/p",
			"sh out/p", langtest.Case{Name: "what the build leaves", Files: script},
		},
		{"echo p.sh: wrong; false", "true", langtest.Case{Name: "refused", Files: script, Unbuilt: "p.sh: wrong"}},
		{"no-such-compiler p.sh", "true", langtest.Case{Name: "no compiler", Files: script, Error: "no-such-compiler"}},
		{"kill -9 $$", "true", langtest.Case{Name: "killed", Files: script, Error: "ended unexpectedly"}},
		{
			"echo 'p.o: No space left on device'; false",
			"true", langtest.Case{Name: "full disk", Files: script, Error: "on this machine"},
		},
	} {
		langtest.Check(t, New(langtest.Level(t), c.build, c.run), []langtest.Case{c.Case})
	}
	runner := langtest.Runner(t, New(langtest.Level(t), "", "no-such-interpreter p.sh"), langtest.Request(script))
	if _, err := runner.Fresh.Run(t.Context(), nil); err == nil || errors.As(err, new(*lang.UnbuiltError)) {
		t.Errorf("a missing interpreter gave %v", err)
	}
}

func TestCommandReadsWhatItNames(t *testing.T) {
	level := langtest.Level(t)
	dir, err := os.MkdirTemp("", "umpire-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	err = build.Install(dir,
		source.File{Path: "bin/p", Data: []byte("#!/usr/bin/env sh\ncat \"${1#--in=}\" unnamed\n")},
		source.File{Path: "named", Data: []byte("named\n")}, source.File{Path: "unnamed", Data: []byte("unnamed\n")})
	if err = errors.Join(err, os.Chmod(filepath.Join(dir, "unnamed"), 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, command := range []string{"bin/p --in=named", "sh bin/p named", "./bin/p " + filepath.Join(dir, "named")} {
		program, err := Command(t.Context(), level, proc.Spec{Argv: strings.Fields(command)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		runner, _ := program.Open(t.Context(), lang.Entry{})
		if got, err := runner.Fresh.Run(t.Context(), nil); err != nil || string(got.Stdout) != "named\n" {
			t.Errorf("%s: got %q, %v\n%s", command, got.Stdout, err, got.Stderr)
		}
		_ = program.Close()
	}
}

func TestWordsDoNotBlameTheMachine(t *testing.T) {
	level := langtest.Level(t)
	langtest.Check(t, New(level, "sh make.sh", "true"), []langtest.Case{
		{Name: "a disk", Files: "-- make.sh --\necho No space left on device; false\n", Unbuilt: "No space"},
		{Name: "a tool", Files: "-- make.sh --\necho 'sh: 1: sh: not found'; false\n", Unbuilt: "not found"},
		{Name: "a signal", Files: "-- make.sh --\nexit 137\n", Unbuilt: "137"},
		{Name: "a tool that is truly missing", Files: "-- make.sh --\ngcc-999 p.c\n", Error: "gcc-999"},
	})
	r := langtest.Request("-- p.sh --\necho '" + shellName + ": 1: sh: not found' >&2; exit 127\n")
	got, err := langtest.Runner(t, New(level, "", "sh p.sh"), r).Fresh.Run(t.Context(), nil)
	if err != nil || got.Exit != 127 {
		t.Errorf("a program that imitates the shell gave status %d, %v", got.Exit, err)
	}
}
