package cause

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
)

// A trial is a case or a call, with what is special about its input.
type trial struct {
	traits []string
	wrong  bool
}

// boundary looks at the arguments of calls, at the calls that come before them, or else at the input.
func (e *Evidence) boundary() string {
	const end = ", and was right in the %d others that we tried."
	ofRuns := func(traits func(cases.Run) []string) []trial {
		return lists.Map(e.all(), func(r cases.Run) trial { return trial{traits(r), r.Failed()} })
	}
	var words string
	if len(e.calls) > 0 {
		words = onlyWhere(e.calls[0].name()+" failed this rule only in calls that give it %s"+end,
			lists.Map(e.calls, func(c call) trial { return trial{lists.Flat(c.arguments(), traitsOf), c.wrong} }))
	}
	switch {
	case words == "" && e.Form.Dialect != nil:
		return onlyWhere("The program failed this rule only in cases that %s"+end, ofRuns(e.history))
	case e.Form.Console:
		return onlyWhere("The program failed this rule only in cases whose input %s"+end, ofRuns(traitsOfInput))
	}
	return words
}

// onlyWhere needs a trait that every wrong trial has, where that can hardly be chance. The first trial is the
// proof, which shrinking has rid of the traits that do not matter.
func onlyWhere(words string, trials []trial) (best string) {
	const chance, leastOthers, rarest = 0.002, 10, 4
	isWrong := func(t trial) bool { return t.wrong }
	least := chance
	for _, trait := range trials[0].traits {
		with, others := lists.Split(trials[1:], func(t trial) bool { return slices.Contains(t.traits, trait) })
		wrong := len(lists.Where(with, isWrong))
		odds := math.Pow(float64(len(with))/float64(len(trials)), float64(wrong))
		if len(others) >= leastOthers && !slices.ContainsFunc(others, isWrong) && rarest*wrong >= len(with) &&
			odds < least {
			best, least = fmt.Sprintf(words, trait, len(others)), odds
		}
	}
	return best
}

// history tells what a case has called before it went wrong.
func (e *Evidence) history(r cases.Run) (traits []string) {
	calls, times := e.callsOf(r), map[string]int{}
	for _, c := range calls {
		name := c.name()
		deed := strings.Replace("call "+name, "call new ", "make a new ", 1)
		if times[name]++; name != "" && times[name] > 1 {
			traits = append(traits, deed+" more than once")
		} else if name != "" && !c.wrong {
			traits = append(traits, deed)
		}
	}
	return lists.Set(traits)
}

func traitsOf(v snippet.Value) (traits []string) {
	switch v := v.(type) {
	case snippet.Typed:
		if v.Type == snippet.Tuple && len(traitsOf(v.Value)) > 0 {
			return lists.Map(traitsOf(v.Value), func(t string) string {
				return strings.ReplaceAll(t, "list", "sequence")
			})
		}
	case snippet.List:
		items := lists.Map(v, snippet.Format)
		return those(map[string]bool{
			"an empty list": len(v) == 0, "a list of one item": len(v) == 1,
			"a list with equal items":         !slices.Contains(v, nil) && len(lists.Set(items)) < len(items),
			"a list with a negative number":   slices.ContainsFunc(v, isNegative),
			"a list of negative numbers only": len(v) > 0 && every(v, isNegative),
		})
	case string:
		return those(map[string]bool{
			"an empty text": v == "", "a text of one character": len([]rune(v)) == 1,
			"a text with a space at one end": strings.Trim(v, " ") != v,
		})
	}
	return those(map[string]bool{"the number 0": v == int64(0), "a negative number": isNegative(v)})
}

func isNegative(v snippet.Value) bool {
	whole, _ := v.(int64)
	fraction, _ := v.(float64)
	return whole < 0 || fraction < 0
}

func traitsOfInput(r cases.Run) []string {
	input := string(r.Input)
	numbers := lists.Where(strings.Fields(input), func(word string) bool { return number().FindString(word) == word })
	return those(map[string]bool{
		"is empty":              strings.TrimSpace(input) == "",
		"starts with 0":         strings.HasPrefix(strings.Join(strings.Fields(input), " ")+" ", "0 "),
		"starts with 1":         strings.HasPrefix(strings.Join(strings.Fields(input), " ")+" ", "1 "),
		"has the number 0":      slices.Contains(numbers, "0"),
		"has a negative number": slices.ContainsFunc(numbers, func(n string) bool { return valueOf(n) < 0 }),
		"has two equal numbers": len(lists.Set(numbers)) < len(numbers),
		// The first is often their count.
		"has only negative numbers after its first number": len(numbers) > 1 &&
			every(numbers[1:], func(n string) bool { return valueOf(n) < 0 }),
	})
}

func those(traits map[string]bool) (held []string) {
	for trait, holds := range traits {
		if holds {
			held = append(held, trait)
		}
	}
	return lists.Set(held)
}
