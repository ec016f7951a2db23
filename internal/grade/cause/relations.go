package cause

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// A pair is a right answer, and the program's wrong one.
type pair struct {
	want, got string
	// wanted and given are their items, if they have any.
	wanted, given []string
}

// A relation is one way in which answers can be wrong.
type relation struct {
	// words follow what the pairs are, such as "the output".
	words string
	holds func(pair) bool
	// ofValues says that it can hold by chance, and so needs several different right answers.
	ofValues bool
	// ofEnds says that it tells nothing unless there are several lists with something between their ends.
	ofEnds bool
	// word is one that it takes for a value, and so must not be in a text of the student's.
	word string
	// ofWording says that it misleads if the program's words are another right answer.
	ofWording bool
}

var relations = []relation{
	{words: "is right except for upper and lower case", holds: differsInCase},
	{words: "is right except for its spaces or line breaks", holds: differsInSpacing},
	{words: "has a decimal comma in place of a point. That usually comes from a locale", holds: hasDecimalComma},
	{words: "has the right numbers, but with too many decimals", holds: decimalsDiffer(1)},
	{words: "has lost the fraction of a number, as in a division of whole numbers", holds: isCutOff, ofValues: true},
	{words: "has the right numbers, but with too few decimals", holds: decimalsDiffer(-1)},
	{words: "has the right numbers, but not with the decimals that are asked for", holds: decimalsDiffer(0)},
	{words: "has the right numbers, but without the zeros that should pad them", holds: lacksPadding},
	{words: "has a number with the wrong sign", holds: numbersAre(-1, 0), ofValues: true},
	{words: "has a number that is 1 too large", holds: numbersAre(1, 1), ofValues: true},
	{words: "has a number that is 1 too small", holds: numbersAre(1, -1), ofValues: true},
	{words: "has null in it, as when a variable was never given a value", holds: strays(nullWord), word: "null"},
	{words: "has None in it, as when a function has no return", holds: strays(noneWord), word: "None"},
	{words: "has an object's address in it, in place of its content", holds: strays(address)},
	{words: "has the right items in the opposite order", holds: isReversed, ofValues: true},
	{words: "has the right items in another order", holds: isShuffled, ofValues: true},
	{words: "lacks its last item", holds: lacks(0, 1), ofValues: true},
	{words: "lacks its first item", holds: lacks(1, 0), ofValues: true},
	{words: "has one item too many, at its end", holds: swapped(lacks(0, 1)), ofValues: true},
	{words: "has one item too many, at its start", holds: swapped(lacks(1, 0)), ofValues: true},
	{words: "is right except for its punctuation", holds: differsInPunctuation, ofWording: true},
	{words: "is worded differently, though any numbers in it are right", holds: differsInWording, ofWording: true},
	{words: "repeats items that it should not", holds: swapped(lacksRepeats), ofValues: true},
	{words: "lacks the repeats of some items", holds: lacksRepeats, ofValues: true},
	{words: "lacks some items, though those that it has are right", holds: lacksSome, ofValues: true},
	{words: "has the right items, and others among them", holds: swapped(lacksSome), ofValues: true},
	{words: "is right except for its last item", holds: differsAtEnds(0, 1), ofEnds: true},
	{words: "is right except for its first item", holds: differsAtEnds(1, 0), ofEnds: true},
	{words: "is right except for its first or last item", holds: differsAtEnds(1, 1), ofEnds: true},
	{words: "has a number that is too large", holds: leans(1), ofValues: true},
	{words: "has a number that is too small", holds: leans(-1), ofValues: true},
}

// relation looks at results of calls, or else at whole outputs, and then at their first wrong lines.
func (e *Evidence) relation() Cause {
	failed := lists.Where(e.all(), cases.Run.Failed)
	if e.Form.Dialect != nil {
		return e.ofCalls()
	} else if len(e.Runs) == 0 || !every(failed, func(r cases.Run) bool { return r.Got.Abort == "" }) {
		return Cause{}
	}
	right := &answers{}
	for _, r := range e.all() {
		right.add(string(e.Want(r.Input)), !r.Failed())
	}
	const start = "Wherever we saw this rule fail, "
	if e.Form.Starts == lang.Runs && !e.Form.Console {
		if words := e.related(lists.Map(failed, e.firstWrongRun), right); words != "" {
			words = strings.ReplaceAll(words, "item", "line")
			return Cause{Text: start + "what the first wrong run prints " + words + ".", Related: true}
		}
	} else if e.Form.Console && !e.Form.Prompted {
		outputs := lists.Map(failed, func(r cases.Run) pair {
			return textPair(string(e.Want(r.Input)), string(r.Got.Stdout))
		})
		if extra := e.extraText(outputs, right); extra != "" && len(failed) == len(e.all()) {
			const words = "The answers that we saw for this rule are right, but the program also prints other text, " +
				"such as a prompt or a label. All that it prints counts as output, and so does %q."
			return Cause{Text: fmt.Sprintf(words, extra), Whole: true, Alike: true, Related: true}
		} else if words := e.related(outputs, right); words != "" {
			if slices.ContainsFunc(outputs, func(p pair) bool { return strings.Contains(p.want+p.got, "\n") }) {
				words = strings.ReplaceAll(words, "item", "line")
			}
			return Cause{Text: start + "the output " + words + ".", Whole: true, Related: true}
		}
	}
	lines := lists.Map(failed, func(r cases.Run) pair { return textPair(r.Failure.Want, r.Failure.Got) })
	if !every(lines, func(p pair) bool { return p.want != "" && p.got != "" }) {
		return Cause{}
	} else if words := e.related(lines, right); words != "" {
		return Cause{Text: start + "the first wrong line of output " + words + ".", Related: true}
	}
	return e.habitOfLines(lines, right)
}

// firstWrongRun is empty if a case fails for something else than what a run prints.
func (e *Evidence) firstWrongRun(r cases.Run) pair {
	c, err := shell.Parse(r.Input)
	want, errWant := shell.Read(c, e.Want(r.Input))
	got, errGot := shell.Read(c, r.Got.Stdout)
	if errors.Join(err, errWant, errGot) != nil || want.Plain || len(want.Runs) != len(got.Runs) {
		return pair{}
	}
	for i, w := range want.Runs {
		p := textPair(string(w.Stdout), string(got.Runs[i].Stdout))
		p.wanted, p.given = compare.Lines(p.want), compare.Lines(p.got)
		// A rule may allow some differences, or not look at the output at all.
		has := func(lines []string, line string) bool { return line == "" || slices.Contains(lines, line) }
		if f := r.Failure; p.want != p.got && f.Want != f.Got && has(p.wanted, f.Want) && has(p.given, f.Got) {
			return p
		}
	}
	return pair{}
}

// quotable shortens some of the student's output.
func quotable(printed string) string {
	const longest = 60
	return text.Clip(text.Valid([]byte(printed)), longest)
}

// related returns the words of the first relation that holds in every pair.
func (e *Evidence) related(pairs []pair, right *answers) string {
	if !every(pairs, func(p pair) bool { return p.want != p.got }) {
		return ""
	}
	if every(pairs, func(p pair) bool { return len(p.wanted) < 2 && len(p.given) < 2 }) { // these are no lists
		pairs = lists.Map(pairs, func(p pair) pair { return pair{want: p.want, got: p.got} })
	}
	for _, r := range relations {
		switch {
		case !every(pairs, r.holds):
		case r.ofValues && distinct(pairs, func(p pair) string { return p.want }) < leastAnswers:
		case r.ofEnds && distinct(lists.Where(pairs, hasMiddle), func(p pair) string { return p.want }) < leastAnswers:
		case r.word != "" && e.studentSays(r.word):
		case r.ofWording && !e.isMisworded(pairs, right):
		case every(pairs, func(p pair) bool { return wordingOf(p.want) == "#" }):
			return ofOneNumber.Replace(r.words)
		default:
			return r.words
		}
	}
	return ""
}

var ofOneNumber = strings.NewReplacer("has a number that is", "is", "a number with ", "", "the fraction of a number",
	"its fraction", "has the right numbers", "is the right number")

// textPair takes lines for the items, or the words and numbers of a single line.
func textPair(want, got string) pair {
	p := pair{want: strings.TrimRight(want, "\r\n"), got: strings.TrimRight(got, "\r\n")}
	trimmed := func(s string) []string { return lists.Map(compare.Lines(s), strings.TrimSpace) }
	if p.wanted, p.given = trimmed(p.want), trimmed(p.got); len(p.wanted) > 1 || len(p.given) > 1 {
		return p
	}
	// Words that differ are more likely a label than an item.
	p.wanted, p.given = number().FindAllString(p.want, -1), number().FindAllString(p.got, -1)
	if lettersOf(p.want) != lettersOf(p.got) {
		p.wanted, p.given = strings.Fields(p.want), strings.Fields(p.got)
		if !slices.Equal(lists.Set(p.wanted), lists.Set(p.given)) {
			p.wanted, p.given = nil, nil
		}
	}
	return p
}

func (e *Evidence) ofCalls() Cause {
	wrong := lists.Where(e.calls, isWrong)
	if len(wrong) < 2 || !every(wrong, func(c call) bool { return ended(c.want) && ended(c.got) }) {
		return Cause{}
	}
	for _, part := range []struct {
		name string
		of   func(snippet.Result) snippet.Value
	}{
		{"its result", func(r snippet.Result) snippet.Value { return r.Value }},
		{"what it leaves in its argument", changeOf},
		{"what it prints", func(r snippet.Result) snippet.Value { return r.Printed }},
	} {
		pairs := lists.Map(wrong, func(c call) pair { return e.valuePair(part.of(c.want), part.of(c.got)) })
		right := &answers{}
		for _, c := range e.calls {
			right.add(e.valuePair(part.of(c.want), part.of(c.want)).want, !c.wrong)
		}
		if words := e.related(pairs, right); words != "" && pairs[0].want != "" {
			words = fmt.Sprintf("Wherever we saw %s fail this rule, %s %s.", wrong[0].name(), part.name, words)
			return Cause{Text: words, Related: true}
		}
	}
	return Cause{}
}

func changeOf(r snippet.Result) snippet.Value {
	if len(r.Changes) != 1 {
		return nil
	}
	return r.Changes[0].Value
}

// valuePair is empty for values of different kinds. Between lists of anything but real numbers, only
// relations of items can hold.
func (e *Evidence) valuePair(want, got snippet.Value) pair {
	format := e.Form.Dialect.Format
	if w, ok := want.(snippet.Typed); ok {
		if g, ok := got.(snippet.Typed); ok && w.Type == g.Type {
			want, got = w.Value, g.Value
		}
	}
	switch w := want.(type) {
	case string:
		if g, ok := got.(string); ok {
			return textPair(w, g)
		}
	case int64, float64:
		if fmt.Sprintf("%T", want) == fmt.Sprintf("%T", got) {
			return pair{want: format(want), got: format(got)}
		}
	case snippet.List:
		if g, ok := got.(snippet.List); ok {
			opaque := func(v snippet.Value) string { return strings.Map(toPrivate, format(v)) }
			if every(slices.Concat(w, g), func(v snippet.Value) bool { _, is := v.(float64); return is }) {
				opaque = format
			}
			return pair{opaque(w), opaque(g), lists.Map(w, format), lists.Map(g, format)}
		}
	}
	return pair{}
}

// toPrivate turns ASCII into characters that are neither letters, digits, spaces nor punctuation.
func toPrivate(r rune) rune {
	const privateUse = 0xE000
	if r < 0x80 {
		return privateUse + r
	}
	return r
}
