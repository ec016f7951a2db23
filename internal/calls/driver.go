package calls

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"encoding/binary"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/text"
)

// DriverClass is the main class of Driver.
const DriverClass = "umpire.calls.Driver"

// Driver holds the source of the Java program that takes the steps.
//
//go:embed driver
var Driver embed.FS

// Subject takes snippets and gives transcripts, through a subject that runs Driver beside the classes.
func Subject(driver conformance.Subject, classes Classes) conformance.Subject {
	names := []string{`java\.[\w.$]+`, `\[+[ZBCSIJFD]`, `\[+L[\pL\pN_.$]+;`}
	for _, name := range slices.Sorted(maps.Values(classes.Compiled)) {
		names = append(names, regexp.QuoteMeta(name))
	}
	return &subject{driver, classes, regexp.MustCompile(`(` + strings.Join(names, "|") + `)@[0-9a-f]{4,8}`)}
}

type subject struct {
	driver  conformance.Subject
	classes Classes
	// identity matches what Object.toString gives, which differs from run to run.
	identity *regexp.Regexp
}

func (s *subject) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	snippet, err := Parse(input)
	if err != nil {
		return conformance.Outcome{}, fmt.Errorf("reading the calls: %w", err)
	}
	// The mark starts each of the driver's lines, which tells them from anything that a program writes.
	mark := rand.Text()[:12]
	got, err := s.driver.Run(ctx, s.encode(mark, snippet))
	if err != nil {
		return got, err
	}
	lines := strings.Split(string(got.Stdout), mark)[1:]
	if len(lines) == 0 && got.Abort != conformance.Timeout {
		return got, fmt.Errorf("the driver of calls does not start: %q; see umpire doctor", text.Clip(string(got.Stderr), 500))
	}
	results, err := s.decode(snippet, lines[min(len(lines), 1):])
	if err != nil {
		return got, fmt.Errorf("the driver of calls went wrong: %w", err)
	}
	if n := len(results); n < len(snippet) && (n == 0 || !results[n-1].ends()) {
		results = append(results, Result{Stopped: howStopped(got)})
		if got.Abort != "" {
			got.Detail = strings.TrimSpace(got.Detail + " in " + text.Clip(snippet[n].Expr.String(), briefly))
		}
	}
	got.Stdout = snippet.Transcript(results)
	return got, nil
}

func howStopped(got conformance.Outcome) string {
	switch got.Abort {
	case "":
		return fmt.Sprintf("it ended the program, as System.exit(%d) does", got.Exit)
	case conformance.Timeout:
		return "the time ran out"
	}
	return cmp.Or(got.Detail, string(got.Abort))
}

func (s *subject) decode(snippet Snippet, lines []string) (results []Result, err error) {
	for _, line := range lines[:min(len(lines), len(snippet))] {
		line, _, whole := strings.Cut(line, "\n")
		if !whole {
			break
		}
		if strings.Contains(line, "@") {
			line = s.identity.ReplaceAllString(line, "$1@hash")
		}
		var r Result
		if report, ok := strings.CutPrefix(line, "lacks "); ok && strings.Count(report, "\t") >= 2 {
			r.Impossible = snippet.lacking(strings.Split(report, "\t"))
		} else if r, err = parseResult(line); err != nil {
			return nil, fmt.Errorf("%w in %q", err, text.Clip(line, 500))
		}
		results = append(results, r)
	}
	return results, nil
}

// encode writes the steps as Node.java reads them.
func (s *subject) encode(mark string, snippet Snippet) []byte {
	e := encoder{classes: s.classes, others: map[string][]string{}}
	for _, step := range snippet {
		if len(step.Or) > 0 {
			e.others[step.Expr.className()] = step.Or
		}
	}
	e.text(mark)
	e.number(len(snippet))
	for _, step := range snippet {
		e.text(step.Variable)
		e.typeName(step.Type)
		e.text(strings.Join(step.Read, " "))
		e.text(fmt.Sprint(step.hasValue()))
		e.text(strings.Join(step.standIns(), " "))
		e.expr(step.Expr)
	}
	return e.data
}

// className is the class that an expression names, itself or as its receiver.
func (e *Expr) className() string {
	if e.Type == "" && len(e.Args) > 0 {
		return e.Args[0].className()
	}
	return e.Type
}

type encoder struct {
	classes Classes
	others  map[string][]string
	data    []byte
}

func (e *encoder) number(n int) { e.data = binary.BigEndian.AppendUint32(e.data, uint32(n)) }

func (e *encoder) text(s string) {
	e.number(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) typeName(name string) {
	if name == "" || name == "var" {
		e.text("")
	} else {
		e.text(e.classes.resolve(name, e.others))
	}
}

func (e *encoder) expr(x *Expr) {
	e.number(int(x.Op))
	if x.Op == Literal {
		s, isText := x.Value.(string)
		if !isText {
			s = Format(x.Value)
		}
		e.text(s)
		e.text(x.Type)
	} else {
		e.text(x.Name)
		e.typeName(x.Type)
	}
	e.number(len(x.Args))
	for _, arg := range x.Args {
		e.expr(arg)
	}
}
