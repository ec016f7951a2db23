package lang

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
)

// A Set holds the toolchains of one run. Package all makes one, which the caller must close.
type Set struct {
	// Level is that of the sandboxes in which the toolchains work.
	Level      sandbox.Level
	Toolchains []Toolchain
	// Custom, if set, builds every submission, whatever its language.
	Custom Builder
	// Stored, if set, builds all else in place of the Toolchains: it has the assignment's own commands.
	Stored Builder
}

// Submission builds a student's code.
func (s *Set) Submission(ctx context.Context, r Request) (Program, error) {
	if s.Custom != nil {
		return s.Custom.Build(ctx, r.WithFixed())
	}
	return s.Build(ctx, r)
}

// Build detects the language and builds, as is right for the assignment's own code too.
// Its errors are those of a Builder.
func (s *Set) Build(ctx context.Context, r Request) (Program, error) {
	if s.Stored != nil {
		return s.Stored.Build(ctx, r.WithFixed())
	}
	r, err := r.WithPythonFiles()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnclear, err)
	}
	toolchain, err := detect(s.Toolchains, r)
	if err != nil {
		return nil, err
	}
	r = r.WithFixed()
	if err := r.checkStarters(); err != nil {
		return nil, err
	}
	if program := buildDriven(ctx, toolchain, r); program != nil {
		return program, nil
	}
	return toolchain.Build(ctx, r)
}

// buildDriven returns a program if a provided driver, which the submission has overwritten,
// turns out to fit the submission's code.
func buildDriven(ctx context.Context, toolchain Toolchain, r Request) Program {
	guess, ok := r.withDriver(toolchain.Language())
	if !ok {
		return nil
	}
	program, err := toolchain.Build(ctx, guess)
	if err != nil {
		return nil
	}
	if !program.Info().Driven {
		_ = program.Close()
		return nil
	}
	return WithRepairs(program, slices.Concat(guess.Tree.Repairs[len(r.Tree.Repairs):], program.Info().Repairs))
}

func (s *Set) builders() []Builder {
	all := lists.Map(s.Toolchains, func(t Toolchain) Builder { return t })
	return lists.Without(append(all, s.Custom, s.Stored), func(b Builder) bool { return b == nil })
}

// Fingerprint changes whenever a toolchain does that could build a submission or a solution.
func (s *Set) Fingerprint(ctx context.Context) string {
	hash := sha256.New()
	for _, b := range s.builders() {
		_, _ = fmt.Fprintln(hash, b.Fingerprint(ctx))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Close ends the servers that the toolchains have started.
func (s *Set) Close() error { return errors.Join(lists.Map(s.builders(), Builder.Close)...) }
