// Package driver takes the steps of a snippet in a Java program, by reflection.
package driver

import (
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// Helper is the package of Sources, and Class their main class.
const Helper, Class = "calls", "umpire.calls.Driver"

// Sources are those of the Java program that takes the steps.
//
//go:embed helper
var Sources embed.FS

// Subject takes snippets and gives transcripts, through a subject that runs Class beside the classes.
func (c Classes) Subject(driver conformance.Subject) conformance.Subject {
	names := []string{`java\.[\w.$]+`, `\[+[ZBCSIJFD]`, `\[+L[\pL\pN_.$]+;`}
	names = append(names, lists.Map(slices.Sorted(maps.Values(c.Compiled)), regexp.QuoteMeta)...)
	return &subject{driver, c, regexp.MustCompile(`(` + strings.Join(names, "|") + `)@[0-9a-f]{4,8}`)}
}

type subject struct {
	driver  conformance.Subject
	classes Classes
	// identity matches what Object.toString gives, which differs from run to run.
	identity *regexp.Regexp
}

func (s *subject) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	steps, err := snippet.Java.Parse(input)
	if err != nil {
		return conformance.Outcome{}, fmt.Errorf("reading the calls: %w", err)
	}
	// The mark starts each of the driver's lines, which tells them from anything that a program writes.
	mark := rand.Text()[:12]
	got, err := s.driver.Run(ctx, s.encode(mark, steps))
	if err != nil {
		return got, err
	}
	lines := strings.Split(string(got.Stdout), mark)[1:]
	if len(lines) == 0 && got.Abort != conformance.Timeout {
		return got, fmt.Errorf("the driver of calls does not start: %q; see umpire doctor",
			text.Clip(string(got.Stderr), 500))
	}
	results, err := s.decode(steps, lines[min(len(lines), 1):])
	if err != nil {
		return got, fmt.Errorf("the driver of calls went wrong: %w", err)
	}
	return snippet.Java.Conclude(steps, results, got), nil
}

func (s *subject) decode(steps snippet.Snippet, lines []string) (results []snippet.Result, err error) {
	for _, line := range lines[:min(len(lines), len(steps))] {
		line, _, whole := strings.Cut(line, "\n")
		if !whole {
			break
		}
		if strings.Contains(line, "@") {
			line = s.identity.ReplaceAllString(line, "$1@hash")
		}
		var r snippet.Result
		if report, ok := strings.CutPrefix(line, "lacks "); ok && strings.Count(report, "\t") >= 2 {
			r.Impossible = lacking(steps, strings.Split(report, "\t"))
		} else if r, err = snippet.Java.ParseResult(line); err != nil {
			return nil, fmt.Errorf("%w in %q", err, text.Clip(line, 500))
		}
		results = append(results, r)
	}
	return results, nil
}

// encode writes the steps as Node.java reads them.
func (s *subject) encode(mark string, steps snippet.Snippet) []byte {
	e := encoder{classes: s.classes, others: map[string][]string{}}
	for _, step := range steps {
		if len(step.Or) > 0 {
			e.others[className(step.Expr)] = step.Or
		}
	}
	e.Text(mark)
	e.Number(len(steps))
	for _, step := range steps {
		e.Text(step.Variable)
		e.typeName(step.Type)
		e.Text(strings.Join(step.Read, " "), fmt.Sprint(step.HasValue()), strings.Join(standIns(step), " "))
		e.expr(step.Expr)
	}
	return e.Message
}

// standIns are the old names that will do for a step's member, whose name is another rule's to charge for.
func standIns(s snippet.Step) []string {
	if !s.Borrowed {
		return nil
	}
	return s.Formerly
}

// className is the class that an expression names, itself or as its receiver.
func className(e *snippet.Expr) string {
	if e.Type == "" && len(e.Args) > 0 {
		return className(e.Args[0])
	}
	return e.Type
}

type encoder struct {
	wire.Message
	classes Classes
	others  map[string][]string
}

func (e *encoder) typeName(name string) {
	if name == "" || name == "var" {
		e.Text("")
	} else {
		e.Text(e.classes.resolve(name, e.others))
	}
}

func (e *encoder) expr(x *snippet.Expr) {
	e.Number(int(x.Op))
	if x.Op == snippet.Literal {
		s, isText := x.Value.(string)
		if !isText {
			s = snippet.Format(x.Value)
		}
		e.Text(s, x.Type)
	} else {
		e.Text(x.Name)
		e.typeName(x.Type)
	}
	e.Number(len(x.Args))
	for _, arg := range x.Args {
		e.expr(arg)
	}
}
