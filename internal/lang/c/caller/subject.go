package caller

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/text"
)

// Subject takes snippets and gives transcripts, through a subject that runs the program.
func (b *Binding) Subject(program conformance.Subject) conformance.Subject {
	return subject{b, b.solution.Dialect(), program}
}

type subject struct {
	*Binding
	dialect *snippet.Dialect
	program conformance.Subject
}

func (s subject) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	steps, statements, err := s.solution.Parse(input)
	if err != nil {
		return conformance.Outcome{}, fmt.Errorf("reading the calls: %w", err)
	}
	p := &plan{Binding: s.Binding, variables: map[*ccode.Variable]*slot{}, high: startsHigh(steps, statements)}
	readings, impossible := p.steps(steps, statements)
	const markSize, loaderFailed = 12, 127
	mark := rand.Text()[:markSize]
	var request wire.Message
	request.Number(4 + markSize + 4 + len(p.Message))
	request = append(request, mark...)
	request.Number(len(p.slots))
	got, err := s.program.Run(ctx, append(request, p.Message...))
	if err != nil {
		return got, err
	}
	a := &answers{mark: []byte(mark), output: got.Stdout}
	if a.take(1); a.short && got.Exit == loaderFailed {
		return got, fmt.Errorf("the driver of calls does not start: %q; see umpire doctor",
			text.Clip(string(got.Stderr), 500))
	}
	if got.Abort == conformance.Crash && strings.HasSuffix(string(got.Stderr), "stack overflow\n") {
		got.Detail += " as the stack overflowed"
	}
	var results []snippet.Result
	for _, read := range readings {
		a.printed, a.doing = nil, ""
		if r := read(a); !a.short {
			results = append(results, r)
			continue
		} else if got.Abort != "" {
			got.Detail = strings.TrimSpace(got.Detail + " " + a.doing)
		}
		break
	}
	if impossible != "" && !a.short {
		results = append(results, snippet.Result{Impossible: impossible})
	}
	return s.dialect.Conclude(steps, results, got), nil
}
