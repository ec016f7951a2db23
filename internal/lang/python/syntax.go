package python

import (
	"context"
	"errors"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/syntax"
)

// study describes the student's own files that are in use. Others are the rest of the Python files.
func study(_ context.Context, _ *interpreter, _ sandbox.Config, _, _ []lang.Source) (*syntax.Program, error) {
	return nil, errors.ErrUnsupported
}
