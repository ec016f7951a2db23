package grade

import (
	"context"

	"github.com/umpire/umpire/internal/result"
)

type faultBank struct{}

func (*faultBank) close() error { return nil }

// diagnose sets Failure.Diagnosis in r, whose rules are those of t, in order.
func (g *Grader) diagnose(context.Context, *trial, *result.Result) {}
