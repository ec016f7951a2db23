// Package toolchain turns source code in any supported language into a program.
package toolchain

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java"
	"github.com/umpire/umpire/internal/toolchain/native"
	"github.com/umpire/umpire/internal/toolchain/python"
)

// Options say how programs are built.
type Options struct {
	Level sandbox.Level
	// Run, if set, replaces detection for submissions: it is the shell command that
	// runs one, after Build.
	Build, Run string
}

// A Set holds the toolchains of one run. Nothing is started before it is needed.
type Set struct {
	Level     sandbox.Level
	Languages []build.Language
	custom    build.Language
}

// New returns a Set, which the caller must close.
func New(o Options) *Set {
	s := &Set{Level: o.Level, Languages: []build.Language{
		java.New(o.Level), python.New(o.Level), native.C(o.Level), native.CPP(o.Level), native.Go(o.Level),
	}}
	if o.Run != "" {
		s.custom = native.Custom(o.Level, o.Build, o.Run)
	}
	return s
}

// Submission builds a student's code, with the custom commands if there are any.
func (s *Set) Submission(ctx context.Context, r build.Request) (build.Program, error) {
	if s.custom != nil {
		return s.custom.Build(ctx, r.WithFixed())
	}
	return s.Build(ctx, r)
}

// Build detects the language and builds. Its errors are those of build.Language.
func (s *Set) Build(ctx context.Context, r build.Request) (build.Program, error) {
	language, err := detect(s.Languages, r)
	if err != nil {
		return nil, err
	}
	r = r.WithFixed()
	if err := r.CheckStarters(); err != nil {
		return nil, err
	}
	if program := buildDriven(ctx, language, r); program != nil {
		return program, nil
	}
	return language.Build(ctx, r)
}

// buildDriven returns a program if a provided driver, which the submission has overwritten,
// turns out to fit the submission's code.
func buildDriven(ctx context.Context, language build.Language, r build.Request) build.Program {
	guess, ok := r.WithDriver(language.Claims)
	if !ok {
		return nil
	}
	program, err := language.Build(ctx, guess)
	if err != nil {
		return nil
	}
	driven, ok := program.(interface{ KeepDriver(repairs []string) bool })
	if !ok || !driven.KeepDriver(guess.Tree.Repairs[len(r.Tree.Repairs):]) {
		_ = program.Close()
		return nil
	}
	return program
}

// A fingerprinter is a language that may use more than the one toolchain that Find describes.
type fingerprinter interface {
	Fingerprint(ctx context.Context) string
}

// Fingerprint changes whenever a toolchain does that could build a submission or a solution.
func (s *Set) Fingerprint(ctx context.Context) string {
	languages := slices.Clip(s.Languages)
	if s.custom != nil {
		languages = append(languages, s.custom)
	}
	hash := sha256.New()
	for _, language := range languages {
		if f, ok := language.(fingerprinter); ok {
			_, _ = fmt.Fprintln(hash, f.Fingerprint(ctx))
		} else {
			found, _ := language.Find(ctx) // what is missing has no description
			_, _ = fmt.Fprintln(hash, found)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Close ends the servers that the toolchains have started.
func (s *Set) Close() error {
	var errs []error
	for _, language := range s.Languages {
		errs = append(errs, language.Close())
	}
	if s.custom != nil {
		errs = append(errs, s.custom.Close())
	}
	return errors.Join(errs...)
}
