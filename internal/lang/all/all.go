// Package all lists the toolchains. It is the only package that imports them, so that no
// other can come to depend on one language.
package all

import (
	"context"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/c"
	"github.com/umpire/umpire/internal/lang/custom"
	"github.com/umpire/umpire/internal/lang/golang"
	"github.com/umpire/umpire/internal/lang/java"
	"github.com/umpire/umpire/internal/lang/javascript"
	"github.com/umpire/umpire/internal/lang/python"
	"github.com/umpire/umpire/internal/lang/rust"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// Options say how programs are built.
type Options struct {
	Level sandbox.Level
	// Run, if set, replaces detection for submissions: it is the shell command that
	// runs one, after Build.
	Build, Run string
}

// New returns a toolchain for each of source.Languages, in that order. The caller must close the set.
func New(o Options) *lang.Set {
	s := &lang.Set{Level: o.Level, Toolchains: []lang.Toolchain{
		java.New(o.Level),
		python.New(o.Level),
		c.New(o.Level),
		c.NewCPP(o.Level),
		golang.New(o.Level),
		javascript.New(o.Level),
		rust.New(o.Level),
	}}
	if o.Run != "" {
		s.Custom = custom.New(o.Level, o.Build, o.Run)
	}
	return s
}

// Survey tells what this machine has of each toolchain, and then of the libraries that some assignments need.
func Survey(ctx context.Context, s *lang.Set, tell func(part, found string, err error)) {
	for _, toolchain := range s.Toolchains {
		found, err := toolchain.Find(ctx)
		tell(toolchain.Language().Name, found, err)
	}
	found, err := java.FindJavaFX(ctx, s.Level)
	tell("JavaFX", found, err)
	found, err = python.FindPytest(ctx, s.Level)
	tell("pytest", found, err)
	for _, j := range java.JUnits() {
		found, err = j.Find()
		tell(j.Name, found, err)
	}
}

// Libraries are Debian's names of those that an assignment's unit tests and its solution need from the machine.
func Libraries(needs lang.Needs, provided []source.File) []string {
	junits := lists.Map(java.JUnitsFor(needs.Tests, provided), func(j java.JUnit) string { return j.Debian })
	return lists.Add(junits, python.Packages(slices.Concat(needs.Tests, needs.Solution), provided)...)
}
