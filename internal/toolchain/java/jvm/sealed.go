package jvm

import (
	"bytes"
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// These are the Detail of a harness's run that ended in good order, where they apply.
const (
	// CutShort says that the program ended the JVM before the harness had finished.
	CutShort = "the program ended, as System.exit does, before the assignment's tests had finished"
	// SummedUp says that the harness shared its output with the program, and had the last word.
	SummedUp = "the assignment's tests finished"
)

// sealed reads and removes the seal that Streams.java prints when a harness finishes.
type sealed struct {
	conformance.Subject
	seal string
}

func (s sealed) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := s.Subject.Run(ctx, input)
	detail := CutShort
	for _, end := range [][2]string{{".", ""}, {"!", SummedUp}} {
		if parts := bytes.Split(got.Stdout, []byte(s.seal+end[0])); len(parts) > 1 {
			got.Stdout, detail = slices.Concat(parts...), end[1]
		}
	}
	if got.Abort == "" {
		got.Detail = detail
	}
	return got, err
}

func (m *Machine) unsealing(r build.Runner) build.Runner {
	if m.seal == "" {
		return r
	}
	r.Fresh = sealed{r.Fresh, m.seal}
	if r.Fast != nil {
		r.Fast = sealed{r.Fast, m.seal}
	}
	return r
}
