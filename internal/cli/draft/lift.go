package draft

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// lift gives up the apparent invariants that the solution shows to be chance.
func (w *widening) lift(ctx context.Context) error {
	for _, i := range w.sketch.Invariants {
		if !i.Apparent || !i.Kept {
			continue
		}
		breaks := func(v *sketch.Value) bool { return !i.Holds(v) }
		opened, err := w.opens(ctx, func() { i.Kept = false }, func() { i.Kept = true }, breaks)
		if opened {
			i.Why = "but the solution has lines for other inputs"
		} else if err == nil {
			i.Kept = false
			i.Why, err = w.weigh(ctx, i, breaks)
			i.Kept = !strings.HasPrefix(i.Why, "but")
			// Nobody would notice that a column of a table has no number twice.
			i.Apparent = i.Apparent && (i.Kept || i.Relation != sketch.Distinct || i.Of.Parent.Kind == sketch.List)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// weigh returns the evidence on an invariant that has been lifted for the time being. It starts with "but" if
// that speaks against it.
func (w *widening) weigh(ctx context.Context, i *sketch.Invariant, breaks func(*sketch.Value) bool) (string, error) {
	trials, err := w.examine(ctx, w.sketch, tries, breaks)
	valid, invalid := lists.Split(trials, trial.isValid)
	switch {
	case err != nil:
		return "", err
	case 3*len(invalid) > len(trials):
		i.Apparent = false
		return fmt.Sprint("otherwise the solution ", commonest(invalid).objection), nil
	case i.Relation == sketch.AsLong && i.Other.Hidden && len(invalid) == 0:
		return "but the solution takes any rectangle", nil
	case i.Relation == sketch.Later && !i.Of.IsDate() && w.areAnswers(valid):
		return "but the solution has answers for the other order too", nil
	case !i.IsOfOrder() || len(valid) == 0:
		return "", nil
	// The names in a table tell its rows apart.
	case i.Relation == sketch.Distinct &&
		(w.isSorted(i.Of) || w.clues.Ranks && i.Of.Parent == i.Other || i.Of.IsLabel() ||

			i.Of.Kind != sketch.Number && i.Of.Parent != i.Other):
		return "", nil
	}
	minds, err := w.mindsOrder(ctx, i, valid)
	if !minds || err != nil {
		return "but their order makes no difference to the solution", err
	} else if i.Relation > sketch.Distinct && !i.IsOfEnds() && !w.sketch.IsSure(i.Of) && w.areAnswers(valid) {
		return "but the solution has answers for the other order too", nil
	} else if i.Relation != sketch.Distinct {
		return "", nil
	}
	// An answer that depends on the order only where there are ties is one of several right ones.
	i.Kept = true
	mindsAnyway, err := w.mindsOrder(ctx, i, w.valid[w.sketch][:min(len(w.valid[w.sketch]), tries)])
	if mindsAnyway && (w.clues.ComparesNeighbours || !w.clues.Selects) {
		return "but the solution does not choose between equal ones", err
	}
	return "", err
}

var (
	anyNumber = text.Pattern(`\d+(?:\.\d+)?`)
	negative  = text.Pattern(`(?:^|[^\w)])-\d`)
)

// areAnswers reports whether the solution seems to work on some cases. One that was not written for them
// tends to give all the same answer, or a negative one.
func (w *widening) areAnswers(trials []trial) bool {
	isNegative := func(t trial) bool { return negative().MatchString(t.answer) }
	answers := lists.Set(lists.Map(trials, func(t trial) string {
		given := anyNumber().FindAllString(string(t.input), -1)
		return anyNumber().ReplaceAllStringFunc(t.answer, func(number string) string {
			return lists.Either(slices.Contains(given, number), "", number)
		})
	}))
	return 2*len(answers) > len(trials) &&
		(!slices.ContainsFunc(trials, isNegative) || slices.ContainsFunc(w.valid[w.sketch], isNegative))
}

func (w *widening) isSorted(n *sketch.Node) bool {
	return slices.ContainsFunc(w.sketch.Invariants, func(i *sketch.Invariant) bool {
		return i.Kept && i.Of == n && i.Relation <= sketch.Falling
	})
}

// mindsOrder reports whether some case gets another answer when the things that an invariant is about change places.
func (w *widening) mindsOrder(ctx context.Context, i *sketch.Invariant, trials []trial) (bool, error) {
	trials, err := w.again(w.sketch, trials)
	if err != nil {
		return false, err
	}
	kept := i.Kept
	if w.sketch.Twin = i; i.Relation <= sketch.Falling { // reversing would leave neighbours together
		w.sketch.Twin, i.Kept = nil, true
	}
	twins, err := w.again(w.sketch, trials)
	if w.sketch.Twin, i.Kept = nil, kept; err != nil {
		return false, err
	}
	for k := range trials {
		pair, err := w.run(ctx, []trial{trials[k], twins[k]}, false)
		if err != nil || len(pair) == 2 && pair[0].answer != pair[1].answer {
			return true, err
		}
	}
	return false, nil
}
