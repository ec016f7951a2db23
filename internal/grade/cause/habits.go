package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// This file tells what all failures have in common, where the program is often right and no relation holds.

// leastHabitual is how many different failures it takes to make a habit.
const leastHabitual = 5

// habitOfCalls needs a function that is sometimes right, and that always goes wrong in one direction.
func (e *Evidence) habitOfCalls() Cause {
	wrong, right := lists.Split(e.calls, isWrong)
	if len(wrong) <= leastHabitual || len(right) == 0 {
		return Cause{}
	}
	const shortAnswer = 20
	d, start := e.Form.Dialect, "Wherever we saw "+wrong[0].name()+" fail this rule, "
	value := d.Format(wrong[0].got.Value)
	switch {
	case every(wrong, func(c call) bool { return c.want.Thrown != nil && ended(c.got) }):
		return Cause{Text: start + "it accepted something that it should refuse with an exception.", vague: true}
	case len(value) <= shortAnswer && every(wrong, func(c call) bool {
		return ended(c.want) && ended(c.got) && c.got.Returned && d.Format(c.got.Value) == value &&
			d.Format(c.want.Value) != value
	}):
		return Cause{Text: start + "it returned " + value + ".", vague: true}
	}
	return Cause{}
}

// habitOfLines needs several kinds of line, of which the program keeps getting one wrong.
func (e *Evidence) habitOfLines(lines []pair, right *answers) Cause {
	const start, leastKinds = "Wherever we saw this rule fail, ", 3
	if !e.Form.Console || len(lines) <= leastHabitual {
		return Cause{}
	}
	chosen := func(p pair) bool {
		return wordingOf(p.got) == wordingOf(lines[0].got) && lettersOf(p.got) != lettersOf(p.want)
	}
	misnumbered := func(p pair) bool { return wordingOf(p.got) == wordingOf(p.want) && !sameNumbers(p) }
	opening := openingOf(lines)
	var words string
	switch {
	case lettersOf(lines[0].got) == "" || !strings.Contains(string(e.Proof.Got.Stdout), lines[0].got):
		return Cause{}
	case every(lines, chosen) && len(right.apart().wordings) >= leastKinds:
		words = fmt.Sprintf("the program prints a line like %q where another kind of line is due.",
			quotable(lines[0].got))
	case every(lines, misnumbered) && opening != "" && e.hasOtherNumbers(opening):
		words = fmt.Sprintf("the first wrong line starts with %q, and has the right words but a wrong number.", opening)
	default:
		return Cause{}
	}
	return Cause{Text: start + words}
}

var beforeNumbers = text.Pattern(`^\D*`)

// openingOf returns the whole words with which all the program's lines start, up to a number.
func openingOf(lines []pair) string {
	opening := strings.Fields(beforeNumbers().FindString(lines[0].got))
	for _, p := range lines {
		words := strings.Fields(p.got)
		for len(opening) > len(words) || !slices.Equal(opening, words[:len(opening)]) {
			opening = opening[:len(opening)-1]
		}
	}
	if joined := strings.Join(opening, " "); lettersOf(joined) != "" && quotable(joined) == joined {
		return joined
	}
	return ""
}

// hasOtherNumbers reports whether lines without an opening have numbers too, or else it would tell nothing.
func (e *Evidence) hasOtherNumbers(opening string) bool {
	return slices.ContainsFunc(e.all(), func(r cases.Run) bool {
		return slices.ContainsFunc(compare.Lines(string(e.Want(r.Input))), func(line string) bool {
			return number().MatchString(line) && !strings.Contains(line, opening)
		})
	})
}
