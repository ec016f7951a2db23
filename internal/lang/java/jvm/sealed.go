package jvm

import (
	"bytes"
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
)

// sealed reads and removes the seal that Streams.java prints when a harness finishes.
type sealed struct {
	conformance.Subject
	seal string
}

func (s sealed) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := s.Subject.Run(ctx, input)
	detail := lang.CutShort
	for _, end := range [][2]string{{".", ""}, {"!", lang.SummedUp}} {
		if parts := bytes.Split(got.Stdout, []byte(s.seal+end[0])); len(parts) > 1 {
			got.Stdout, detail = slices.Concat(parts...), end[1]
		}
	}
	if got.Abort == "" {
		got.Detail = detail
	}
	return got, err
}

func (m *Machine) unsealing(r lang.Runners) lang.Runners {
	if m.seal == "" {
		return r
	}
	return r.Wrap(func(s conformance.Subject) conformance.Subject { return sealed{s, m.seal} })
}
