package cause

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// leastAnswers is how many different right answers it takes to rule out chance.
const leastAnswers = 3

// ended reports whether a call came back, with or without a value.
func ended(r snippet.Result) bool { return r.Thrown == nil && !r.Ends() }

// nothingReturned needs None or null from every call that went wrong.
func (e *Evidence) nothingReturned() Cause {
	lacks := func(c call) bool { return ended(c.got) && c.got.Value == nil && c.want.Value != nil }
	wrong := lists.Where(e.calls, isWrong)
	valued := lists.Where(wrong, func(c call) bool { return c.want.Thrown == nil })
	if len(valued) == 0 || !lacks(wrong[0]) || !every(valued, lacks) {
		return Cause{}
	}
	d, name := e.Form.Dialect, wrong[0].name()
	printsIt := func(c call) bool {
		answer, isText := c.want.Value.(string)
		if !isText {
			answer = d.Format(c.want.Value)
		}
		return c.want.Printed == "" && c.got.Printed != "" &&
			strings.HasSuffix(strings.TrimSpace(c.got.Printed), answer)
	}
	always := len(e.calls) > 1 && every(e.calls, func(c call) bool { return c.got.Value == nil })
	switch {
	case every(valued, printsIt):
		return Cause{Text: name + " prints its answer instead of returning it.", Alike: true}
	case d != snippet.Python && !wrong[0].got.Returned:
		return Cause{Text: name + " is void, and should return a value."}
	case always:
		return alwaysReturns(name, d.Format(nil))
	case d == snippet.Python && len(e.calls) > 1:
		return Cause{Text: fmt.Sprintf("Wherever we saw %s give a wrong value for this rule, that was None, "+
			"as when a function ends without a return.", name)}
	}
	return Cause{}
}

func alwaysReturns(name, value string) Cause {
	return Cause{Text: name + " returned " + value + " from every call that we tried for this rule.", always: true}
}

// constant needs one answer where there should be several.
func (e *Evidence) constant() Cause {
	const fewCases, shortAnswer = 10, 40
	varies := func(answers, cases int) bool { return answers >= leastAnswers || answers == 2 && cases >= fewCases }
	if len(e.calls) > 0 {
		d, first := e.Form.Dialect, e.calls[0]
		// Since the last call of a case is the first that went wrong, many of the right answers may be unseen.
		gave := func(c call) bool { return ended(c.got) && c.got.Returned }
		same := distinct(e.calls, func(c call) string { return d.Format(c.got.Value) }) == 1
		wants := distinct(e.calls, func(c call) string { return d.Format(c.want.Value) })
		_, isObject := first.got.Value.(snippet.Object)
		if !every(e.calls, gave) || !same || !varies(wants, len(e.calls)) || isObject {
			return Cause{}
		}
		value := text.Clip(d.Format(first.got.Value), shortAnswer)
		if list, ok := first.got.Value.(snippet.List); ok && len(list) == 0 {
			value = "an empty list"
		}
		return alwaysReturns(first.name(), value)
	}
	all := e.all()
	printed := func(r cases.Run) string { return string(r.Got.Stdout) }
	finished := func(r cases.Run) bool { return r.Got.Abort == "" }
	if !e.Form.Console || distinct(all, printed) > 1 || !every(all, finished) {
		return Cause{}
	} else if varies(distinct(all, func(r cases.Run) string { return string(e.Want(r.Input)) }), len(all)) {
		const words = "The program printed the same in every case that we tried for this rule."
		return Cause{Text: words, Whole: !e.Speaks, Constant: true, always: true}
	}
	return Cause{}
}

// changedArgument needs a function that never changes an argument where it must, or else the right result and an
// unwanted change from every call that went wrong.
func (e *Evidence) changedArgument() Cause {
	d, wrong := e.Form.Dialect, lists.Where(e.calls, isWrong)
	meddles := func(c call) bool {
		unwanted := slices.ContainsFunc(c.got.Changes, func(change snippet.Change) bool { return !change.Output })
		return ended(c.got) && ended(c.want) && unwanted && len(c.want.Changes) == 0 && c.want.Returned &&
			d.Format(c.got.Value) == d.Format(c.want.Value) && c.got.Printed == c.want.Printed
	}
	idle := func(c call) bool { return ended(c.got) && len(c.got.Changes) == 0 }
	mustChange := func(c call) bool { return len(c.want.Changes) > 0 }
	if len(wrong) > leastAnswers && every(e.calls, idle) && every(wrong, mustChange) {
		const words = " left its arguments as they were in every call that we tried for this rule."
		return Cause{Text: wrong[0].name() + words, always: true}
	} else if len(wrong) == 0 || !every(wrong, meddles) {
		return Cause{}
	}
	return Cause{Text: fmt.Sprintf("Wherever we saw %s fail this rule, its result is right, "+
		"but it changes an argument that it should leave as it is.", wrong[0].name())}
}

// neverRaises needs several calls that should raise an exception, of which none does.
func (e *Evidence) neverRaises() Cause {
	due := lists.Where(e.calls, func(c call) bool { return c.want.Thrown != nil })
	quiet := func(c call) bool { return ended(c.got) }
	if len(due) <= leastAnswers || e.calls[0].want.Thrown == nil || !every(due, quiet) {
		return Cause{}
	}
	const words = "%s %s no exception in any of the calls that we tried where this rule wants one."
	return Cause{Text: fmt.Sprintf(words, due[0].name(), e.Form.Dialect.Threw), always: true}
}

// otherType needs results that read the same but for their brackets and quotes.
func (e *Evidence) otherType() Cause {
	d, wrong := e.Form.Dialect, lists.Where(e.calls, isWrong)
	bare := func(v snippet.Value) string {
		if t, ok := v.(snippet.Typed); ok {
			v = t.Value
		}
		return strings.TrimSuffix(strings.Trim(d.Format(v), `"'`), ".0")
	}
	retyped := func(c call) bool {
		return ended(c.got) && ended(c.want) && bare(c.got.Value) == bare(c.want.Value) &&
			reflect.TypeOf(c.got.Value) != reflect.TypeOf(c.want.Value)
	}
	if len(wrong) <= leastAnswers || !every(wrong, retyped) {
		return Cause{}
	}
	const words = "Wherever we saw %s fail this rule, its result has the right content, but is of another type."
	return Cause{Text: fmt.Sprintf(words, wrong[0].name()), Related: true}
}
