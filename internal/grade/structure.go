package grade

import (
	"context"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/toolchain/build"
)

func (g *Grader) checkStructure(context.Context, build.Program, *result.Result) {}
