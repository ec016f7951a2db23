package c

import (
	"context"
	"errors"

	"github.com/umpire/umpire/internal/syntax"
)

// study describes the student's own code among the units in use. The job's bench must be open.
func (j *cJob) study(_ context.Context, _ []*unit) (*syntax.Program, error) {
	return nil, errors.ErrUnsupported
}
