package python

import (
	"context"
	_ "embed"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

//go:embed tracer.py
var tracerSource []byte

// forgetful are the standard modules in which one run leaves nothing for the next, unless it tries to. A program
// that uses no other needs no fork for each case, and is traced several times as fast.
const forgetful = `__future__ abc argparse array ast base64 binascii bisect calendar cmath collections contextlib copy
	dataclasses datetime enum fractions functools hashlib heapq io itertools json math numbers operator pathlib pprint
	re shlex statistics string struct sys textwrap traceback types typing unicodedata zlib`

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
	const tracer = ".umpire/tracer.py" // where no module of the program's hides one that it imports
	s := trace.Server{Limits: r.Limits, Filed: i != nil && i.Filed}
	s.Config, s.Files = l.boxes(p, r, data)
	s.Files[tracer] = tracerSource
	remembering := lists.Without(p.uses, func(m string) bool { return slices.Contains(strings.Fields(forgetful), m) })
	s.Argv = []string{
		p.python.Executable, tracer, p.argument(), p.module(), p.root, lists.Either(len(remembering) > 0, "fork", ""),
		strings.Join(p.preload, " "), strconv.Itoa(len(p.helpers)),
	}
	s.Argv = slices.Concat(s.Argv, p.helpers, i.Arguments(trace.InputName))
	return trace.Serve(s, "", runners.Fresh), nil
}
