package python

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
)

// This file takes the student's own trials out of a library. What no definition needs goes unseen
// (trim.py). The rest is tried once (trial.py), and what fails there goes too.

var (
	//go:embed trim.py
	trimSource []byte
	//go:embed trial.py
	trialSource []byte
)

// A statement is one at the top level of a file.
type statement struct {
	Line, Last int
	// Start and End count bytes.
	Start, End int
	// Binds are the names that it defines, unless it is an import.
	Binds []string
	Kept  bool
	// Acts says that it does more than define something, and Inert that it can neither fail nor take long.
	Acts, Inert bool
	// Stub says that it is a definition that does nothing, and Whole that it has no effect unless it finishes.
	Stub, Whole bool
	// Guard is set for a main guard with something needed in it. It has the test, and the statements to leave out.
	Guard []statement
	// shielded says that it is run although it raises an exception.
	shielded bool
}

// trimmed has every line where it was.
func (m *module) trimmed() []byte {
	code := []byte(cmp.Or(m.Repaired, string(m.Data)))
	replace := func(s statement, with string) {
		lines := strings.Repeat("\n", s.Last-s.Line)
		code = slices.Concat(code[:s.Start], []byte("("+with+lines+")"), code[s.End:])
	}
	for _, s := range slices.Backward(m.Statements) {
		switch {
		case !s.Kept:
			replace(s, "")
		case s.shielded:
			own := snippet.Python.Format(strings.Repeat("\n", s.Line-1) + string(code[s.Start:s.End]))
			shield := "try: exec(compile(" + own + ", __file__, 'exec'), globals())\nexcept BaseException: pass"
			replace(s, "exec("+snippet.Python.Format(shield)+")")
		case len(s.Guard) > 0:
			for _, inner := range slices.Backward(s.Guard[1:]) {
				replace(inner, "")
			}
			replace(s.Guard[0], "True")
		}
	}
	return code
}

// mostHangs bounds the statements for which a library's trial is started again.
const mostHangs = 4

// trim fills in the library's files. Tools is a folder that holds trial.py, and that the boxes of config can read.
func (l *library) trim(ctx context.Context, config sandbox.Config, tools string, limits proc.Limits) error {
	for _, name := range slices.Sorted(maps.Keys(l.placed)) {
		m := l.placed[name]
		l.repairs = lists.Add(l.repairs, m.Repairs...)
		for i := range m.Statements {
			m.Statements[i].Kept = m.Statements[i].Kept || m.Provided // the instructor's own are no trials
		}
		if unused := lists.Where(m.Statements, func(s statement) bool { return s.Acts && !s.Kept }); len(unused) > 0 {
			l.repairs = lists.Add(l.repairs, fmt.Sprintf("Did not run %s of %s, which no definition there needs.",
				linesOf(unused), m.Path))
		}
	}
	for hangs := 0; ; hangs++ {
		doubtful := false
		for name, m := range l.placed {
			l.files[name] = m.trimmed()
			doubtful = doubtful || slices.ContainsFunc(m.Statements, func(s statement) bool {
				return s.Kept && !s.Inert
			})
		}
		if !doubtful || hangs > mostHangs {
			return nil
		}
		argv := []string{l.python.Executable, filepath.Join(tools, "trial.pyc"), strings.Join(l.folders, "\n")}
		pool := sandbox.NewPool(config, l.files)
		result, err := pool.Run(ctx, proc.Spec{Argv: append(argv, l.moduleNames()...), Limits: limits})
		_ = pool.Close() // nothing of the box is used again
		if err != nil {
			return err
		}
		if stopped, err := l.dropFailures(ctx, build.Outcome(result)); err != nil {
			return err
		} else if !stopped {
			hangs = mostHangs
		}
	}
}

func (l *library) moduleNames() []string {
	return lists.Map(l.offers, func(o offer) string { return o.name })
}

// dropFailures reads what trial.py has printed, and reports whether that stopped in a statement.
func (l *library) dropFailures(ctx context.Context, trial conformance.Outcome) (stopped bool, _ error) {
	var open []string
	for _, line := range text.Lines(string(trial.Stdout)) {
		if place, starts := strings.CutPrefix(line, ">"); starts {
			open = append(open, place)
		} else if raised, ends := strings.CutPrefix(line, "<"); ends && len(open) > 0 {
			if raised != "" {
				if err := l.excuse(ctx, conformance.Outcome{Exit: 1, Stderr: []byte(raised)}); err != nil {
					return false, err
				}
				l.drop(open[len(open)-1], "raises "+strings.TrimSuffix(raised, ": "), true)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return false, nil
	}
	why := "ends the program"
	if proc.Stopped(trial.Abort) {
		why = "does not finish within the limits"
	}
	l.drop(open[len(open)-1], why, false)
	return true, nil
}

// drop leaves out the statement at a place, which is a line number and a file. If it only
// raises an exception, what it does before that is kept.
func (l *library) drop(place, why string, raises bool) {
	number, file, _ := strings.Cut(place, " ")
	line, _ := strconv.Atoi(number)
	m := cmp.Or(l.placed[file], &module{})
	for i, s := range m.Statements {
		if s.Kept && s.Line <= line && line <= s.Last {
			why = fmt.Sprintf("%s of %s, which %s", linesOf([]statement{s}), m.Path, text.Safe(why))
			if m.Statements[i].shielded = raises && !s.Whole; m.Statements[i].shielded {
				l.repairs = lists.Add(l.repairs, "Went on after "+why+".")
				return
			}
			m.Statements[i].Kept = false
			l.repairs = append(l.repairs, "Left out "+why+".")
			for _, name := range s.Binds {
				l.failures[name] = "it is in " + why
			}
			return
		}
	}
}

// linesOf writes "line 3" or "lines 3-5, 9".
func linesOf(statements []statement) string {
	var runs []statement
	for _, s := range statements {
		if last := len(runs) - 1; last >= 0 && s.Line <= runs[last].Last+1 {
			runs[last].Last = s.Last
		} else {
			runs = append(runs, s)
		}
	}
	if len(runs) == 1 && runs[0].Line == runs[0].Last {
		return fmt.Sprint("line ", runs[0].Line)
	}
	return "lines " + text.Some(lists.Map(runs, func(s statement) string {
		return strings.TrimSuffix(fmt.Sprintf("%d-%d", s.Line, s.Last), fmt.Sprint("-", s.Line))
	}), 8, text.Safe)
}
