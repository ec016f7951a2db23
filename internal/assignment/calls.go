package assignment

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var word = text.Pattern(`[\pL_][\pL\pN_]*`)

// noteWords adds those of a script, a sample or a test to what the toolchains are told.
func (l *loader) noteWords(written string) {
	if l.a.Needs.Words == nil {
		l.a.Needs.Words = map[string]bool{}
	}
	for _, w := range word().FindAllString(written, -1) {
		l.a.Needs.Words[w] = true
	}
}

// readCalls settles the language of the calls, which is the solution's.
func (l *loader) readCalls() error {
	l.calls = calls.Form
	if l.a.Solution == nil {
		return nil
	}
	solution := l.a.Solution.Files
	hasCalls := slices.ContainsFunc(l.Rules, func(t ruleTable) bool { return t.Calls != "" })
	// Transcripts are of calls, whatever the rules.
	hasCalls = hasCalls || len(l.a.Samples) > 0 && !slices.ContainsFunc(l.a.Samples, func(s form.Sample) bool {
		return !transcriptLine().Match(s.Output) ||
			!bytes.HasPrefix(s.Output, bytes.SplitN(s.Input, []byte("\n"), 2)[0])
	})
	// Doctests alone make an assignment of functions too.
	onlySamples := slices.ContainsFunc(l.Rules, func(t ruleTable) bool { return t.Samples != nil && t.Generate == "" })
	if !hasCalls && (!onlySamples || len(l.a.Samples) > 0 || !slices.ContainsFunc(solution, isPython)) {
		return nil
	}
	f, language, err := calls.For(solution, l.a.Provided)
	if err != nil {
		return l.errorf("", "%w", err)
	}
	var doctests []form.Sample
	if language == source.Python {
		if doctests, err = l.readDoctests(); err != nil {
			return fmt.Errorf("%s: %w", l.a.Dir, err)
		}
	}
	if !hasCalls && len(doctests) == 0 {
		return nil
	}
	l.calls, l.a.Needs.Language, l.a.Needs.Solution = f, language, solution
	if !l.options.WithoutSamples {
		l.a.Samples = append(l.a.Samples, doctests...)
	}
	for _, s := range l.a.Samples {
		l.noteWords(string(s.Input))
	}
	return nil
}

func isPython(f source.File) bool { return source.Python.Claims(f.Path) }

// readDoctests makes a sample of each file in samples/ that has Python's prompt. If there is
// no sample at all, it takes the docstrings of the solution.
func (l *loader) readDoctests() (samples []form.Sample, err error) {
	add := func(place, name, written string) {
		s, doctestErr := calls.Doctest(name, written, l.a.Solution.Files)
		if doctestErr != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", place, doctestErr))
		} else if len(s.Input) > 0 {
			l.a.Samples = lists.Without(l.a.Samples, func(other form.Sample) bool { return other.Name == name })
			samples = append(samples, s)
		}
	}
	files, _ := fs.Glob(l.files, "samples/[^.]*") // the pattern is well formed
	for _, file := range files {
		// Of NAME.in and NAME.out, the second has it all.
		answered := slices.Contains(files, strings.TrimSuffix(file, ".in")+".out") && path.Ext(file) == ".in"
		if info, statErr := fs.Stat(l.files, file); statErr != nil || info.IsDir() || answered {
			continue
		}
		written, readErr := readText(l.files, file)
		if err = cmp.Or(err, readErr); snippet.IsDoctest([]byte(written)) {
			add(file, source.Stem(file), written)
		}
	}
	wanted := slices.ContainsFunc(l.Rules, func(t ruleTable) bool { return t.Samples != nil })
	if len(files) == 0 && wanted {
		for _, f := range lists.Where(l.a.Solution.Files, isPython) {
			names, texts := calls.Docstrings(f)
			for i, name := range names {
				add("solution/"+f.Path, name, texts[i])
			}
		}
	}
	return samples, err
}

// samplesAreCalls reports whether a rule that has only samples finds transcripts of calls in them.
func (r *ruleLoader) samplesAreCalls() bool {
	if r.a.Needs.Language == nil || r.Samples == nil || r.Generate != "" || r.Runs != "" || r.Harness != "" {
		return false
	}
	return !slices.ContainsFunc(r.matchingSamples(), func(s form.Sample) bool {
		return r.calls.AdmitAnswer(s.Input, s.Output) != nil || !transcriptWord().Match(s.Output)
	})
}

var (
	transcriptWord = text.Pattern(`>>>|(#|//) (returns|is|prints|raises|throws|leaves|sets) `)
	transcriptLine = text.Pattern(`\);? +(#|//) (returns|is|prints|raises|throws|leaves|sets) `)
)
