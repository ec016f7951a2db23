package snippet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Dialect is the language in which snippets and their transcripts are written. A language whose
// statements end in semicolons needs only a parser of its own: see Dialect.For.
type Dialect struct {
	Language *source.Language
	// Format writes a value as a transcript does.
	Format func(Value) string
	// Throws and Threw are the language's words for what is done with an exception.
	Throws, Threw string
	// Exit is how a program ends itself with the status %d.
	Exit string
	// Rounding, if set, is the share by which two right ways to compute a real number may differ.
	Rounding float64

	parse func(written []Statement) (Snippet, error)
	// statements splits a text, tokens splits a comment, and value reads what Format writes.
	statements func(written string) ([]Statement, error)
	tokens     func(comment string) []string
	value      func(*parser) Value
}

// Java is the dialect of Java.
var Java = &Dialect{
	Language: source.Java, Format: Format, Throws: "throws", Threw: "threw", Exit: "System.exit(%d)",
	parse: parseJava, statements: statements, value: (*parser).value,
	tokens: func(comment string) []string { tokens, _ := tokenize(comment); return tokens },
}

// For returns the dialect of a language that writes values and comments as d does. Parse makes a step
// of each statement, in order, and sets its Code.
func (d Dialect) For(l *source.Language, exit string, parse func([]Statement) (Snippet, error)) *Dialect {
	d.Language, d.Exit, d.parse = l, exit, parse
	return &d
}

// A Statement is one as it was written.
type Statement struct {
	Line   int
	Tokens []string
	// comment follows it on its last line, and code is its text where the layout matters.
	comment, code string
}

// MaxSnippet is the size in bytes of the largest input.
const MaxSnippet = 4 << 20

// Parse reads a snippet. Its error names the line.
func (d *Dialect) Parse(input []byte) (Snippet, error) {
	if len(input) > MaxSnippet {
		return nil, fmt.Errorf("the calls take over %d MiB; make fewer", MaxSnippet>>20)
	}
	written, err := d.split(input)
	if err != nil {
		return nil, err
	}
	s, err := d.parse(written)
	for i := range s {
		if written[i].comment != "" {
			s[i].readOptions(written[i].comment)
		}
	}
	return s, err
}

func (d *Dialect) split(written []byte) ([]Statement, error) {
	decoded, _ := text.Decode(written)
	return d.statements(text.NormalizeNewlines(decoded))
}

// Bytes writes a snippet, a step on each line.
func (d *Dialect) Bytes(s Snippet) (b []byte) {
	for _, step := range s {
		b = d.appendLine(b, step, strings.Join(step.options(), "; "))
	}
	return b
}

func (d *Dialect) appendLine(b []byte, s Step, comment string) []byte {
	b = append(b, s.Statement()...)
	if comment != "" {
		if d.Language == source.Python {
			b = append(b, ' ')
		}
		b = append(b, " "+d.Language.LineComment+" "+comment...)
	}
	return append(b, '\n')
}

// Conclude puts in a run's outcome the transcript of the results that its driver gave. If the steps
// have more, it adds how the program stopped.
func (d *Dialect) Conclude(s Snippet, results []Result, got conformance.Outcome) conformance.Outcome {
	if n := len(results); n < len(s) && !slices.ContainsFunc(results, Result.Ends) {
		how := cmp.Or(got.Detail, string(got.Abort))
		switch got.Abort {
		case "":
			how = fmt.Sprintf("it ended the program, as "+d.Exit+" does", got.Exit)
		case conformance.Timeout:
			how = "the time ran out"
		}
		results = append(results, Result{Stopped: how})
		if strings.HasSuffix(got.Detail, "the result") {
			got.Detail += " of " + s[n].Briefly()
		} else if got.Abort != "" {
			got.Detail = strings.TrimSpace(got.Detail + " in " + s[n].Briefly())
		}
	}
	got.Stdout = d.Transcript(s, results)
	return got
}
