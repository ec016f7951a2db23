package python

import (
	"context"
	_ "embed"
	"errors"
	"runtime"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/source"
)

//go:embed tracer.py
var tracerSource []byte

// traced runs a plan's program in tracer.py. The plain program has the last word.
func (l *toolchain) traced(
	ctx context.Context, plain lang.Program, p *plan, r lang.Request, data []source.File, i *lang.Invocation,
) (*trace.Program, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("Python is not traced on Windows") //nolint:staticcheck // a name
	}
	runners, err := plain.Open(ctx, lang.Entry{Invocation: i})
	if err != nil {
		return nil, err
	}
	const tracer = "umpire-tracer.py"
	s := trace.Server{Limits: r.Limits, Filed: i != nil && i.Filed}
	s.Config, s.Files = l.boxes(p, r, data)
	s.Files[".umpire/"+tracer] = tracerSource // where no module of the program's hides one that it imports
	s.Argv = slices.Concat(
		[]string{p.python.Executable, ".umpire/" + tracer, p.argument(), p.module(), p.root, strconv.Itoa(len(p.helpers))},
		p.helpers, i.Arguments(trace.InputName))
	return trace.Serve(s, "", runners.Fresh), nil
}
