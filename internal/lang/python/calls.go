package python

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var (
	//go:embed calls.py
	callsSource []byte
	//go:embed values.py
	valuesSource []byte
)

func callsTools() []source.File {
	return []source.File{{Path: "calls.py", Data: callsSource}, {Path: "umpire_values.py", Data: valuesSource}}
}

// offerCalls adds the entry that takes the steps of a snippet, through calls.py.
func (s stage) offerCalls(x *lang.Extended) {
	limits, d := s.request.Limits.OrDefault(), demandOf(s.request)
	var homes, files []string
	for _, name := range slices.Sorted(maps.Keys(s.homes)) {
		homes = append(homes, name+" "+s.homes[name].name)
	}
	server, standard := "reload", true
	for _, name := range slices.Sorted(maps.Keys(s.placed)) {
		m := s.placed[name]
		files = append(files, name, m.Path)
		if !m.SelfContained {
			server = "fork"
		}
		standard = standard && m.SelfContained && !bytes.Contains(m.Data, []byte("numpy"))
	}
	argv := []string{s.python.Executable, filepath.Join(s.tools, "calls.pyc"), strconv.Itoa(limits.Output)}
	if standard {
		argv = slices.Insert(argv, 1, "-S") // which starts sooner
	}
	for _, list := range [][]string{s.folders, s.moduleNames(), files, homes, d.names, d.classes, d.finished} {
		argv = append(argv, strings.Join(list, "\n"))
	}
	fresh := &build.Pooled{
		Pool: sandbox.NewPool(s.config, s.files), Spec: proc.Spec{Argv: argv, Limits: s.request.Limits},
		Excuse: func(context.Context, conformance.Outcome) error { return nil },
	}
	runners := lang.Runners{Fresh: fresh}
	if !s.request.Fresh && runtime.GOOS == "linux" {
		fast := newWarm(fresh, s.config, s.files, append(slices.Clip(argv), server))
		fast.follows = server == "reload"
		// A case costs the server less than a second server costs to start.
		runners.Fast, runners.Serial, x.Ends = fast, server == "reload", append(x.Ends, fast.close)
	}
	x.Ends = append(x.Ends, fresh.Close)
	x.Openers[lang.Calls] = func(context.Context, lang.Entry) (lang.Runners, error) {
		return runners.Wrap(func(driver conformance.Subject) conformance.Subject { return caller{s, driver} }), nil
	}
}

// A caller takes snippets and gives transcripts.
type caller struct {
	stage
	driver conformance.Subject
}

// address matches the end of what Python shows for an object, which differs from run to run.
var address = text.Pattern(` at 0x[0-9a-fA-F]+>`)

func (c caller) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	steps, err := snippet.PythonOutline.Parse(input)
	if err != nil {
		return conformance.Outcome{}, fmt.Errorf("reading the calls: %w", err)
	}
	var request []string
	for _, s := range steps {
		code := s.Brief
		if s.Callee != "" {
			_, code, _ = strings.Cut(code, "(")
		}
		request = append(request, s.Variable, s.Callee, code, strings.Join(s.Read, " "),
			strings.Join(otherNames(s), " "))
	}
	got, err := c.driver.Run(ctx, []byte(strings.Join(request, "\x00")))
	if err != nil {
		return got, err
	}
	printed, started := strings.CutPrefix(string(got.Stdout), "ready\n")
	if !started && got.Abort != conformance.Timeout {
		return got, fmt.Errorf("the driver of calls does not start: %q; see umpire doctor",
			text.Clip(string(got.Stderr), 500))
	}
	if strings.Contains(printed, " at 0x") {
		printed = address().ReplaceAllString(printed, " at 0x...>")
	}
	var results []snippet.Result
	for line := range strings.Lines(printed) {
		if line == "flood\n" {
			got.Abort, got.Detail = conformance.Flood, ""
		} else if len(results) < len(steps) && strings.HasSuffix(line, "\n") {
			r, err := c.result(ctx, steps[len(results)], line)
			if err != nil {
				return got, err
			}
			results = append(results, r)
		}
	}
	return snippet.Python.Conclude(steps, results, got), nil
}

// otherNames are those that will do for the function, the class or the member that a step names last.
func otherNames(s snippet.Step) []string {
	if s.Borrowed {
		return slices.Concat(s.Or, s.Formerly)
	}
	return s.Or
}

func (c caller) result(ctx context.Context, s snippet.Step, line string) (snippet.Result, error) {
	if report, ok := strings.CutPrefix(line, "lacks "); ok {
		return snippet.Result{Impossible: c.lacking(s, strings.Fields(report))}, nil
	}
	r, err := snippet.Python.ParseResult(line)
	if err != nil {
		return r, fmt.Errorf("the driver of calls went wrong: %w in %q", err, text.Clip(line, 500))
	}
	if r.Returned && r.Value == nil && s.Expr.Op == snippet.Call {
		for _, m := range c.placed {
			r.Returned = r.Returned && !slices.Contains(m.Procedures, s.Method())
		}
	}
	if o, ok := r.Value.(snippet.Object); ok && s.Expr.Op == snippet.New && len(s.Read) == 0 {
		r.Value = snippet.Object{Class: o.Class} // how it keeps what it was given is its own affair
	}
	if r.Thrown != nil {
		err = c.excuse(ctx, conformance.Outcome{Exit: 1, Stderr: []byte(r.Thrown.Classes[0] + ": " + r.Thrown.Message)})
	}
	return r, err
}

// lacking words a report, which is the owner of a missing name or "-", that name, and the owner's names.
func (c caller) lacking(s snippet.Step, report []string) string {
	report = append(report, "", "")
	owner, name, near := report[0], report[1], report[2:]
	what := fmt.Sprintf("%s has no method or attribute %s", owner, name)
	if owner == "-" {
		if why := c.failures[name]; why != "" {
			return fmt.Sprintf("%s cannot be used: %s", name, why)
		}
		what = "the submission does not define " + name + " at the top level of a file"
		near = lists.Without(lists.Flat(c.offers, func(o offer) []string { return o.Functions }),
			func(name string) bool { return c.homes[name].module != nil })
	}
	old := lists.Where(near, func(n string) bool { return slices.Contains(s.Formerly, n) })
	alike := lists.Where(near, func(n string) bool {
		return strings.EqualFold(strings.ReplaceAll(n, "_", ""), strings.ReplaceAll(name, "_", ""))
	})
	if len(old) > 0 {
		return fmt.Sprintf("%s; it has %s, but that name has changed", what, old[0])
	} else if nearest := cmp.Or(append(alike, text.Nearest(name, near))...); nearest != "" && nearest != name {
		return fmt.Sprintf("%s; if %s is meant to be it, rename that", what, nearest)
	}
	return what
}
