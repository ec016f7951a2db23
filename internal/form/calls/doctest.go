package calls

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A doctest shows values as text, in which a set has an order and a float all its digits. So only the
// solution is held against that text, and students against the solution, as for any other case.

// Doctest makes a sample of the examples in a text. It leaves out their imports of the solution's own
// files, since a student's may have any name.
func Doctest(name, written string, solution []source.File) (form.Sample, error) {
	var steps snippet.Snippet
	var shown strings.Builder
	var prefixes []string
	for _, e := range withImports(snippet.Doctest(written), solution) {
		for _, prefix := range prefixes {
			e.Code = regexp.MustCompile(`(^|[^\w.'"])`+regexp.QuoteMeta(prefix)+`\.`).ReplaceAllString(e.Code, "$1")
		}
		words := strings.Fields(e.Code + " - -")
		if slices.Contains(scopeOf(solution, nil).modules, words[1]) && (words[0] == "from" || words[0] == "import") {
			if words[0] == "import" {
				prefixes = append(prefixes, words[len(words)-3]) // the module, or what follows "as"
			}
			continue
		}
		parsed, err := snippet.Python.Parse([]byte(e.Code))
		if err != nil || len(parsed) != 1 {
			return form.Sample{}, fmt.Errorf("the example %q is not one statement; correct it, "+
				"or add # doctest: +SKIP", text.Clip(e.Code, 80))
		}
		if _, plain := snippet.PythonLiteral(e.Shown); !plain && objectShown().MatchString(e.Shown) {
			parsed[0].Read = []string{"__repr__"}
		}
		steps = append(steps, parsed[0])
		shown.WriteString(">>> " + strings.ReplaceAll(e.Code, "\n", "\n... ") + "\n")
		shown.WriteString(blankLine().ReplaceAllString(e.Shown, "<BLANKLINE>\n"))
	}
	return form.Sample{Name: name, Input: snippet.Python.Bytes(steps), Output: []byte(shown.String())}, nil
}

var importLine = text.Pattern(`(?m)^(?:from +[\w.]+ +)?import +([\w., ]+?) *(?:#.*)?\r?$`)

// withImports begins with those imports of the solution's that the examples rely on, as those of a docstring may.
func withImports(examples []snippet.Example, solution []source.File) []snippet.Example {
	code := strings.Join(lists.Map(examples, func(e snippet.Example) string { return e.Code }), "\n")
	words := func(code string) []string {
		return lists.Map(slices.Collect(source.Python.Lex(code)), func(t source.Token) string { return t.Text })
	}
	used := words(code)
	imported := words(strings.Join(importLine().FindAllString(code, -1), "\n"))
	var first []snippet.Example
	for _, f := range solution {
		for _, match := range importLine().FindAllStringSubmatch(string(f.Data), -1) {
			if slices.ContainsFunc(words(match[1]), func(name string) bool {
				return snippet.IsPythonName(name) && slices.Contains(used, name) && !slices.Contains(imported, name)
			}) {
				first = lists.Add(first, snippet.Example{Code: strings.TrimSpace(match[0])})
			}
		}
	}
	return append(first, examples...)
}

var (
	// objectShown matches one line that is no default repr.
	objectShown = text.Pattern(`\A(?:[^<\n]|<[^_\n]).*\n\z`)
	blankLine   = text.Pattern(`(?m)^\n`)
)

// Docstrings returns the docstrings that have examples, each with the name of what it describes.
func Docstrings(f source.File) (names, texts []string) {
	name, last := source.Stem(f.Path), ""
	for t := range source.Python.Lex(text.NormalizeNewlines(string(f.Data))) {
		if last == "def" || last == "class" {
			name = t.Text
		}
		if inner := strings.Trim(t.Text, t.Text[:1]); t.Kind == source.Quoted && snippet.IsDoctest([]byte(inner)) {
			inner = t.Text[min(3, len(t.Text)):max(len(t.Text)-3, 3)]
			if !strings.EqualFold(last, "r") {
				inner = strings.ReplaceAll(inner, `\\`, `\`)
			}
			names, texts = append(names, name), append(texts, inner)
		}
		last = t.Text
	}
	return names, texts
}

// withDoctests lets the samples of a form be doctests.
func withDoctests(f *form.Form) *form.Form {
	judge, admit := f.Judge, f.AdmitAnswer
	f.AdmitAnswer = func(input, output []byte) error {
		if snippet.IsDoctest(output) {
			return nil
		}
		return admit(input, output)
	}
	// The judge has told of any doctest that the solution does not fit.
	f.Fits = func(_, sample, _ []byte) bool { return snippet.IsDoctest(sample) }
	f.Judge = func(r form.Rule) form.Judging {
		var doctests []form.Sample
		doctests, r.Samples = lists.Split(r.Samples, func(s form.Sample) bool { return snippet.IsDoctest(s.Output) })
		j := judge(r)
		against := j.Judge
		j.Judge = func(solution conformance.Subject) conformance.Judge {
			return against(doctested{solution, doctests, r.Comparison})
		}
		return j
	}
	return f
}

// doctested is a solution whose answer is an error where a doctest shows another.
type doctested struct {
	solution conformance.Subject
	samples  []form.Sample
	options  compare.Options
}

func (d doctested) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := d.solution.Run(ctx, input)
	at := slices.IndexFunc(d.samples, func(s form.Sample) bool { return bytes.Equal(s.Input, input) })
	if at < 0 || err != nil || got.Abort != "" {
		return got, err
	}
	_, results, err := snippet.Python.Read(input, got.Stdout)
	for i, e := range snippet.Doctest(string(d.samples[at].Output)) {
		if i < len(results) && !results[i].Ends() && d.contradicts(results[i], e.Shown) {
			return got, fmt.Errorf("the sample %s does not agree with the solution; mend the one that is wrong\n"+
				"the sample shows %q for\n%s", d.samples[at].Name, strings.TrimSpace(e.Shown),
				snippet.Python.Transcript(snippet.Snippet{{Code: e.Code, Expr: &snippet.Expr{}}}, results[i:i+1]))
		}
	}
	return got, err
}

// contradicts is false where it cannot tell.
func (d doctested) contradicts(r snippet.Result, shown string) bool {
	if r.Thrown != nil || strings.HasPrefix(shown, "Traceback") {
		return r.Thrown == nil || !strings.Contains(shown, r.Thrown.Classes[0])
	}
	rest, printed := strings.CutPrefix(text.Squeeze(shown), text.Squeeze(r.Printed))
	if strings.Contains(shown, "...") {
		return false
	} else if !printed {
		return true
	} else if r.Printed == "" {
		rest = shown
	}
	if o, ok := r.Value.(snippet.Object); ok && len(o.Values) == 1 && o.Getters[0] == "__repr__" {
		return text.Squeeze(fmt.Sprint(o.Values[0])) != text.Squeeze(rest)
	}
	value, plain := snippet.PythonLiteral(rest)
	_, isPlain := snippet.PythonLiteral(snippet.Python.Format(r.Value))
	return plain && isPlain && !equalityOf(d.options, snippet.Python).equal(value, r.Value, false)
}
