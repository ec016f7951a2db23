package prompts

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
)

// habits are what the solution does on a fixed survey of inputs. One case cannot show that some lines
// are a menu, if they appear only once in it. The zero value knows nothing.
type habits struct {
	// byWord says that it reads words, and prints the same whichever lines they are on.
	byWord  bool
	runs    [][]turn
	endings ending
	// shapes are those of its answers.
	shapes map[string]bool
}

// An ending is some lines that stand just before a read. The root has none.
type ending struct {
	// turns counts where it was seen, and runs those in which that was first in the turn numbered first.
	turns, runs, first, lastRun int
	before                      map[string]*ending
}

func (l line) key() string {
	if l.open || l.asks() {
		return shape(l.text)
	}
	return l.words()
}

func (e *ending) add(t turn, run, number int) {
	for _, l := range slices.Backward(t) {
		if e.before == nil {
			e.before = map[string]*ending{}
		}
		if e.before[l.key()] == nil {
			e.before[l.key()] = &ending{first: number, lastRun: -1}
		}
		e = e.before[l.key()]
		if e.lastRun != run && e.first == number {
			e.runs++
		}
		e.turns, e.lastRun = e.turns+1, run
	}
}

// varies reports whether different things are printed before it.
func (e *ending) varies() bool {
	for _, earlier := range e.before {
		return earlier.turns < e.turns
	}
	return false
}

func (p prompted) learn(ctx context.Context, solution conformance.Subject, inputs [][]byte) (*habits, error) {
	h := &habits{byWord: p.plain.Console, shapes: map[string]bool{}}
	for _, input := range inputs {
		got, err := solution.Run(ctx, input)
		if err != nil {
			return nil, err
		} else if got.Abort != "" {
			continue
		}
		if spread, same, err := h.spread(ctx, solution, input, got.Stdout); err != nil {
			return nil, err
		} else if h.byWord = same; same {
			input, got.Stdout = wordByWord(input), spread
		}
		p.each(input, got.Stdout, func(stdin, stdout []byte) []byte {
			h.runs = append(h.runs, turns(stdin, stdout))
			return nil
		})
	}
	for i, run := range h.runs {
		for number, t := range run[:len(run)-1] {
			h.endings.add(t, i, number)
		}
	}
	for _, run := range h.runs {
		for _, l := range h.answers(run) {
			h.shapes[shape(l.text)] = true
		}
	}
	return h, nil
}

func wordByWord(input []byte) (spread []byte) {
	for l := range bytes.Lines(input) {
		if words := bytes.Fields(l); len(words) > 1 {
			l = append(bytes.Join(words, []byte("\n")), '\n')
		}
		spread = append(spread, l...)
	}
	return spread
}

// spread gives the solution each word on a line of its own, so that it waits at each of its prompts.
// The output is of use only if it is otherwise the same.
func (h *habits) spread(
	ctx context.Context, solution conformance.Subject, input, output []byte,
) (_ []byte, same bool, _ error) {
	if !h.byWord || bytes.Equal(wordByWord(input), input) {
		return output, h.byWord, nil
	}
	got, err := solution.Run(ctx, wordByWord(input))
	return got.Stdout, err == nil && got.Abort == "" && bytes.Equal(unmarked(got.Stdout), unmarked(output)), err
}

func unmarked(output []byte) []byte { return bytes.ReplaceAll(output, []byte(proc.Asked), nil) }

// Answers is an output without what is plainly a prompt.
func Answers(stdout []byte) []byte { return join(new(habits).answers(turns(nil, stdout))) }

func (h *habits) answers(all []turn) []line {
	answers, _ := h.split(all)
	return slices.Concat(answers...)
}

// split parts each turn into the answers, and the lines that ask for the next input.
func (h *habits) split(all []turn) (answers, prompts []turn) {
	opening := lists.Without(all[0], func(l line) bool { return l.open })
	for i, t := range all {
		end := len(t)
		switch {
		case i == len(all)-1:
		case i == 0: // nothing has been typed that could be answered
			end = 0
		default:
			end -= max(evidentPrompt(t, opening), h.usualPrompt(t))
		}
		answers, prompts = append(answers, t[:end]), append(prompts, t[end:])
	}
	return answers, prompts
}

func (l line) isWordedTail() bool { return l.open && strings.ContainsFunc(l.text, unicode.IsLetter) }

// evidentPrompt counts the lines of a prompt that one run is enough to show.
func evidentPrompt(t, opening turn) int {
	end := len(t)
	if end > 0 && t[end-1].open {
		end--
	}
	repeated := repeatedEnd(t[:end], opening) // a menu
	if end -= repeated; end > 0 && repeated == 0 && !t[len(t)-1].isWordedTail() && t[end-1].asks() {
		end -= 1 + repeatedEnd(t[:end-1], opening)
	}
	return len(t) - end
}

// repeatedEnd counts the lines with which both turns end.
func repeatedEnd(a, b turn) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n].words() == b[len(b)-1-n].words() {
		n++
	}
	return n
}

// usualPrompt counts the lines of a menu with its prompt. Those follow all sorts of answers, and either
// appear at the same read in every run, or never fail to lead up to that prompt. A complaint before
// "Try again:" follows nothing.
func (h *habits) usualPrompt(t turn) (lines int) {
	evident := evidentPrompt(t, nil)
	listed := choices(t[:len(t)-evident])
	if listed > 0 {
		listed += evident
	}
	e, anchored := &h.endings, false
	for n := 1; n <= len(t); n++ {
		l := t[len(t)-n]
		earlier := e.before[l.key()]
		if earlier == nil {
			break
		}
		always, everywhere := anchored && earlier.turns == e.turns, earlier.runs == len(h.runs)
		if !always && !everywhere && n > evident && (n > listed || lines > evident) {
			break
		}
		e, anchored = earlier, !l.open || l.isWordedTail()
		if e.varies() && (n > listed || everywhere) || listed > 0 && n >= listed && lines <= evident {
			lines = n
		}
	}
	if lines <= evident {
		return listed
	}
	return lines
}

var (
	menuItem = text.Pattern(`^\W*(?:\d\d?|\pL) ?[-.):\]=]+ *(\pL.*)`)
	word     = text.Pattern(`\pL{3,}`)
)

// choices counts the last lines of a turn that look like the items of a menu, if there are several.
func choices(t turn) int {
	var items []string
	for _, l := range slices.Backward(t) {
		item := menuItem().FindStringSubmatch(l.words())
		echoes := func(w string) bool { return strings.Contains(l.typed, w) }
		if item == nil || slices.Contains(items, item[1]) ||
			slices.ContainsFunc(word().FindAllString(item[1], -1), echoes) {
			break
		}
		items = append(items, item[1])
	}
	if len(items) < 2 {
		return 0
	}
	return len(items)
}
