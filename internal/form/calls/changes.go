package calls

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// This file judges what a call does to its arguments.

// aspects are what a rule observes. The zero value is the default.
type aspects struct{ noResult, noOutput, noArguments, message, changes bool }

func observable(d *snippet.Dialect) []string {
	if d == snippet.Java {
		return []string{"result", "stdout", "message"}
	}
	return []string{"result", "stdout", "message", "arguments", "changes"}
}

func looksAt(observe []string) aspects {
	if observe == nil {
		return aspects{}
	}
	has := func(word string) bool { return slices.Contains(observe, word) }
	return aspects{!has("result"), !has("stdout"), !has("arguments") && !has("changes"), has("message"), has("changes")}
}

// A parameter is an argument's place in every call of one function.
type parameter struct {
	function string
	argument int
}

func changeOf(r snippet.Result, argument int) *snippet.Change {
	if i := slices.IndexFunc(r.Changes, func(c snippet.Change) bool { return c.Argument == argument }); i >= 0 {
		return &r.Changes[i]
	}
	return nil
}

// isSideEffect reports whether a change may be only the solution's way to its result, as sorting is to a median.
// A number is only ever passed by its address in order to be changed.
func isSideEffect(r snippet.Result, c snippet.Change) bool {
	switch c.Value.(type) {
	case bool, int64, float64:
		return false
	}
	return !c.Output && (r.Thrown != nil || r.Returned && r.Value != nil)
}

// wrongChange also returns the argument at fault.
func (c Case) wrongChange(i int, o compare.Options) (*conformance.Mismatch, int) {
	step := c.Snippet[i]
	for n := 1; n <= len(step.Arguments); n++ {
		want, got := changeOf(c.Want[i], n), changeOf(c.Got[i], n)
		subject := fmt.Sprintf("its argument %s", text.Clip(step.Arguments[n-1], snippet.Briefly))
		switch {
		case want == nil && got == nil, c.looks.noArguments && (want == nil || !want.Output):
		case want == nil:
			// Where the solution changes an argument at all, this may only be a case in which that does not show.
			sideEffect, changes := c.usual.changes[parameter{step.Method(), n}]
			if got.Output || changes && sideEffect && !c.looks.changes {
				continue
			}
			after := c.shown(got.Value)
			return &conformance.Mismatch{Got: after, Explanation: fmt.Sprintf(
				"%s changed %s to %s, and should leave it as it is", step.Briefly(), subject, clip(after))}, n
		case isSideEffect(c.Want[i], *want) && !c.looks.changes:
		case got == nil:
			after := c.Format(want.Value)
			return &conformance.Mismatch{Want: after, Got: "no change", Explanation: fmt.Sprintf(
				"%s left %s as it was, want %s", step.Briefly(), subject, clip(after))}, n
		case !c.equal(o, want.Value, got.Value):
			m := c.differs(step.Briefly()+" left "+subject+" as", want.Value, got.Value)
			if list, _ := got.Value.(snippet.List); kind(want.Value) == "text" && len(list) > 0 &&
				c.Dialect != snippet.Python {
				m.Explanation += `; no '\0' ends the string`
			}
			return m, n
		}
	}
	return nil, 0
}

// A usage is what the solution does in some cases, and so tells what its doing nothing in another means.
type usage struct {
	// changes says of each parameter that it changes whether that can be a side effect.
	changes map[parameter]bool
	// prints has the functions that print.
	prints map[string]bool
}

// habits are what the solution does on the inputs of a survey.
type habits struct {
	language
	survey func() [][]byte

	mu       sync.Mutex
	usual    usage
	warnings []string
}

// What the instructor is told of the things that a rule leaves unchecked.
const (
	undemandedChange = "the solution's %s returns a value and also changes its argument %d; " +
		`that change is demanded only in a rule with "changes" under observe`
	unreadObject = "a step gives an object of class %s that nothing looks into, so any object passes; " +
		`call its methods, or name its attributes with read = ["x", "y"]`
)

func (h *habits) usage(ctx context.Context, solution conformance.Subject) (usage, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.usual.changes != nil {
		return h.usual, nil
	}
	changed, prints, seen := map[parameter]bool{}, map[string]bool{}, map[string]bool{}
	for _, input := range h.survey() {
		got, err := solution.Run(ctx, input)
		if err != nil {
			return usage{}, err
		}
		steps, results, _ := h.Read(input, got.Stdout) // the input's own rule tells of an error
		for i, r := range results {
			s := steps[i]
			prints[s.Method()] = prints[s.Method()] || r.Printed != "" && s.Expr.Op == snippet.Call
			for _, c := range r.Changes {
				at := parameter{s.Method(), c.Argument}
				if changed[at] = changed[at] || isSideEffect(r, c); isSideEffect(r, c) && r.Thrown == nil {
					warning := fmt.Sprintf(undemandedChange, s.Method(), c.Argument)
					if _, counts := r.Value.(int64); counts && h.Dialect != snippet.Python {
						warning += `, or in a call with length = "result" if the value says how many items are left`
					}
					h.warnings = lists.Add(h.warnings, warning)
				}
			}
			if o, ok := r.Value.(snippet.Object); ok && s.Expr.Op != snippet.New {
				seen[o.Class] = seen[o.Class] || len(o.Getters) > 0 || s.Variable != "" || s.Ignore
			}
		}
	}
	for _, class := range slices.Sorted(maps.Keys(seen)) {
		if !seen[class] {
			h.warnings = append(h.warnings, fmt.Sprintf(unreadObject, class))
		}
	}
	h.usual = usage{changed, prints}
	return h.usual, nil
}

func (h *habits) doubts(ctx context.Context, solution conformance.Subject) ([]string, error) {
	_, err := h.usage(ctx, solution)
	return h.warnings, err
}
