// Package probe makes a program tell which of its lines it has reached.
//
// It puts a statement before each stretch of code that runs straight through, which names that stretch in the
// output once in a run. That needs no tool besides the compiler, and works on the fast paths too.
package probe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// A Stretch is statements of which the first leads to the others.
type Stretch struct {
	File string
	// First and Last are lines. Of a compound statement at the end, only the head belongs to the stretch.
	First, Last int
	// Code is the first line, without its indentation.
	Code string
	// Within is the number of the stretch that must be reached before this one, or -1.
	Within int
}

// Options say where probes go, and what they do besides.
type Options struct {
	// Skip are files that stay as they are.
	Skip []source.File
	// Library says that the top level of a Python file is not run.
	Library bool
	// Steps, if not 0, is how many stretches a run may pass through in one file. Counting ends an endless loop
	// soon, and alike on every machine.
	Steps int
	// Announce, if set, returns a number that a statement is to say each time that it is run, or 0.
	Announce func(*shape.File, *shape.Statement) int
}

// Insert returns the tree with probes, and the stretches by their numbers. There are none in a language that
// package shape cannot read.
func Insert(tree *source.Tree, o Options) (*source.Tree, []Stretch) {
	var all []Stretch
	files := slices.Clone(tree.Files)
	for i, file := range files {
		f := shape.Read(source.Of(file.Path), file)
		if f == nil || slices.ContainsFunc(o.Skip, func(skip source.File) bool {
			return source.SameWords(skip, file)
		}) {
			continue
		}
		p := prober{File: f, Options: o, name: i, stretches: all}
		for _, fn := range f.Functions {
			if !o.Library || fn.Name != "" {
				p.block(fn.Statement, -1)
			}
		}
		if len(p.stretches) > len(all) {
			all, files[i].Data = p.stretches, []byte(p.probed())
		}
	}
	return &source.Tree{Files: files}, all
}

// A Mark is a kind of thing that probes say, each with a number.
type Mark string

// The marks. Reached and Spent have the number of a stretch, and Announced that of Options.Announce.
const (
	Reached   Mark = "reached"
	Spent     Mark = "spent"
	Announced Mark = "announced"
)

var marks = text.Pattern(`<umpire-(\w+)-(\d+)>`)

// In returns the numbers of the marks of this kind in some outputs.
func (m Mark) In(outputs ...[]byte) (numbers []int) {
	for _, match := range marks().FindAllSubmatch(slices.Concat(outputs...), -1) {
		if n, _ := strconv.Atoi(string(match[2])); string(match[1]) == string(m) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// Strip returns a standard output as it would be without probes.
func Strip(output []byte) []byte { return marks().ReplaceAll(output, nil) }

type prober struct {
	*shape.File
	Options
	name       int
	stretches  []Stretch
	insertions []insertion
}

type insertion struct {
	at   int
	code string
}

// block probes the body of a statement, which lies within the stretch outer.
func (p *prober) block(parent *shape.Statement, outer int) {
	current, open := outer, false
	for _, s := range parent.Body {
		var calls []string
		switch {
		case s.Word == "def" || s.Word == "class" || p.Is(s.From, "@"):
			continue // a function gets its own turn
		case s.Word == "case":
			current, open = outer, false
		case !p.admitsProbe(s):
		case !open:
			line, _, _ := strings.Cut(p.Text[p.Start(s.Span)-len(p.Before(s.From)):], "\n")
			p.stretches = append(p.stretches, Stretch{p.Path, p.Line(s.From), 0, strings.TrimSpace(line), current})
			current, open = len(p.stretches)-1, true
			calls = append(calls, p.call("reach", strconv.Itoa(current)))
			fallthrough
		default:
			calls = append(calls, p.announcement(s)...)
		}
		if p.before(s, calls); open {
			// The head of a do is at its end.
			p.stretches[current].Last = p.Line(max(s.Head.If(s.Word != "do").To-1, s.From))
		}
		if len(s.Body) > 0 {
			p.block(s, current)
			open = false
		}
	}
	// The head of a loop is run again after its body.
	if parent.IsLoop() && !p.IsPython() && parent.Braces.To > 0 && p.Language != source.Java {
		for _, call := range p.announcement(parent) {
			p.insertions = append(p.insertions, insertion{p.End(parent.Braces) - 1, call + "; "})
		}
	}
}

func (p *prober) announcement(s *shape.Statement) []string {
	if p.Announce == nil {
		return nil
	} else if n := p.Announce(p.File, s); n > 0 {
		return []string{p.call("say", fmt.Sprintf("%q, %d", Announced, n))}
	}
	return nil
}

func (p *prober) admitsProbe(s *shape.Statement) bool {
	callsConstructor := p.Language == source.Java && p.Is(s.From, "super this") && p.Is(s.From+1, "(")
	isDoc := p.IsPython() && (p.Has(s.From, source.Quoted) || p.Is(s.From+1, "__future__"))
	return !s.Continues() && !callsConstructor && !isDoc && !p.Is(s.From-1, "->") && !p.Is(s.From, ";")
}

func (p *prober) call(function, argument string) string {
	if p.Language == source.Java {
		return fmt.Sprintf("UmpireProbes%d.%s(%s)", p.name, function, argument)
	}
	return fmt.Sprintf("umpire_%s%d(%s)", function, p.name, argument)
}

// before puts some calls before a statement.
func (p *prober) before(s *shape.Statement, calls []string) {
	if len(calls) == 0 {
		return
	}
	code := strings.Join(calls, "; ") + "; "
	if indent := p.Before(s.From); p.IsPython() && strings.TrimSpace(indent) == "" {
		code += "\n" + indent
	} else if !p.IsPython() && s.Parent.Braces.To == 0 {
		code = "{ " + code
		p.insertions = append(p.insertions, insertion{p.End(s.Last().Span), " }"})
	}
	p.insertions = append(p.insertions, insertion{p.Start(s.Span), code})
}

// probed is the file's text with the probes, and the functions that they call.
func (p *prober) probed() string {
	helpers := insertion{0, cHelpers}
	switch p.Language {
	case source.Python:
		top := p.Functions[0].Body
		helpers = insertion{p.Start(top[slices.IndexFunc(top, p.admitsProbe)].Span), pythonHelpers}
	case source.Java:
		helpers = insertion{len(p.Text), javaHelpers}
	}
	helpers.code = strings.NewReplacer("NAME", strconv.Itoa(p.name), "COUNT", strconv.Itoa(len(p.stretches)),
		"STEPS", strconv.Itoa(p.Steps)).Replace(helpers.code)
	// At one place, what was added first comes first.
	all := append([]insertion{helpers}, p.insertions...)
	slices.SortStableFunc(all, func(a, b insertion) int { return a.at - b.at })
	var b strings.Builder
	from := 0
	for _, in := range all {
		b.WriteString(p.Text[from:in.at] + in.code)
		from = in.at
	}
	return b.String() + p.Text[from:]
}
