package weave

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/grade/repair/edit"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// This file makes a program count the turns of its loops. The runtimes read the switch, and end a run that has
// no turns left. They then name the first line among the loops that have lately turned.

var (
	//go:embed runtime/edits.py
	pythonRuntime string
	//go:embed runtime/Edits.java
	javaRuntime string
	//go:embed runtime/edits.c
	cRuntime string
)

func (c *Cloth) runtime() string {
	code := map[*source.Language]string{source.Python: pythonRuntime, source.Java: javaRuntime}[c.Language]
	if code == "" {
		code = cRuntime
	}
	return strings.NewReplacer(`"SWITCH"`, strconv.Quote(c.Switch), "NAME", strconv.Itoa(c.Name)).Replace(code)
}

// noLoop is the line that is counted for anything but one of the student's own loops.
const noLoop = 1 << 20

var spent = text.Pattern(`out of turns in file (\d+) at line (\d+)`)

// Spent reads what a run has said. It returns the Name of the file, and a line or 0, if the turns ran out.
func Spent(said []byte) (name, line int, ok bool) {
	m := spent().FindSubmatch(said)
	if m == nil {
		return 0, 0, false
	}
	name, _ = strconv.Atoi(string(m[1]))
	line, _ = strconv.Atoi(string(m[2]))
	return name, line % noLoop, true
}

// counted returns some bytes of the file, with an edit's splices and with turns counted.
func (c *Cloth) counted(start, end int, splices []edit.Splice) string {
	var counters []edit.Splice
	for _, fn := range c.Functions {
		if c.plain[fn] || len(fn.Body) == 0 || c.End(fn.Span) < start || end < c.Start(fn.Span) {
			continue
		}
		if !c.IsPython() { // which soon ends a recursion by itself
			counters = append(counters, insertion(c.body(fn).start, "%s(%d);", c.name("turn"), noLoop))
		}
		for s := range fn.All() {
			if s.IsLoop() {
				counters = append(counters, c.counters(s, c.Line(s.From))...)
			} else if slices.ContainsFunc(splices, func(p edit.Splice) bool {
				return p.With == "while" && p.Start == c.Start(s.Span)
			}) {
				counters = append(counters, c.counters(s, noLoop)...)
			}
		}
	}
	// A copy of a constructor need not set every final field.
	for _, field := range c.Fields {
		if at := c.Find(field.Head, "final"); at < field.Head.To && c.Find(field.Head, "=") == field.Head.To {
			counters = append(counters, edit.Splice{Start: c.Tokens[at].Start, End: c.Tokens[at].End()})
		}
	}
	counters = lists.Where(counters, func(counter edit.Splice) bool {
		at := counter.Start
		return start < at && at <= end &&
			!slices.ContainsFunc(splices, func(p edit.Splice) bool { return p.Start < at && at < p.End })
	})
	return edit.Apply(c.Text, start, end, append(counters, splices...))
}

func (c *Cloth) counters(loop *shape.Statement, line int) []edit.Splice {
	turn := fmt.Sprintf("%s(%d)", c.name("turn"), line)
	switch in := c.Find(loop.Head, "in :="); {
	case len(loop.Body) == 0 && loop.Braces.To == 0 || c.IsPython() && c.Is(in, ":="):
		return nil
	case c.IsPython() && loop.Word == "for":
		return []edit.Splice{
			insertion(c.Tokens[in].End(), " %s(%d, (", c.name("each"), line),
			insertion(c.Tokens[loop.Head.To].Start, "))"),
		}
	case c.IsPython():
		return []edit.Splice{insertion(c.Tokens[loop.From].End(), " %s and ", turn)}
	case loop.Braces.To > 0:
		return []edit.Splice{insertion(c.Start(loop.Braces)+1, "%s;", turn)}
	}
	return []edit.Splice{insertion(c.Start(loop.Body[0].Span), "if (!%s) {} else ", turn)}
}

func insertion(at int, format string, values ...any) edit.Splice {
	return edit.Splice{Start: at, End: at, With: fmt.Sprintf(format, values...)}
}
