package prompts

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// A model is what the solution tells of one run. Its methods are ways to read a program's output.
type model struct {
	*habits
	want []line
	// due counts the answers that it has given by the end of each turn.
	due []int
	// prompts are its own in this run, and shapes those of its answers.
	prompts, shapes map[string]bool
}

func (h *habits) model(stdin, stdout []byte) model {
	m := model{habits: h, prompts: map[string]bool{}, shapes: map[string]bool{}}
	answers, prompts := h.split(turns(stdin, stdout))
	for i, t := range answers {
		m.want = append(m.want, t...)
		m.due = append(m.due, len(m.want))
		for _, l := range t {
			m.shapes[shape(l.text)] = true
		}
		for _, l := range prompts[i] {
			m.prompts[l.words()] = true
		}
	}
	return m
}

// byLines takes the model of a run that got this input word by word, and makes its turns those of the lines.
func (m model) byLines(stdin []byte) model {
	due, words := []int{m.due[0]}, 0
	for _, l := range text.Lines(string(stdin)) {
		words += max(len(strings.Fields(l)), 1)
		due = append(due, m.due[min(words, len(m.due)-1)])
	}
	m.due = append(due, len(m.want))
	return m
}

// nothing is what a program prints by mistake when it prints the value of a call that has none.
var nothing = []string{"None", "null", "undefined"}

// isShaped reports whether a text looks like one of the solution's answers.
func (m model) isShaped(s string) bool { return m.shapes[shape(s)] || m.habits.shapes[shape(s)] }

// evident reads an output just as the solution's is read.
func (m model) evident(all []turn) []line { return m.answers(all) }

// guided takes from each turn as many answers as the solution has given by then. The rest
// is a prompt, unless it looks like one of the solution's answers, which is then one too many.
func (m model) guided(all []turn) (kept []line) {
	opening := map[string]bool{}
	for i, t := range all {
		last := i == len(all)-1
		for _, l := range t {
			due, shaped := len(kept) < m.due[min(i, len(m.due)-1)], m.isShaped(l.text)
			if due && !shaped && !last {
				l = l.upTo(m.want[len(kept)].words())
			}
			next := len(kept) < len(m.want) && l.words() == m.want[len(kept)].words()
			var answers bool
			switch {
			case i == 0 && !due && !last:
				opening[shape(l.text)] = true
			case !due && !last && opening[shape(l.text)]: // such as a balance above each menu
			case next && (due || !l.open || last):
				answers = true
			case m.prompts[l.words()]:
			case last:
				answers = shaped || !l.open || !l.asks()
			case shaped || slices.Contains(nothing, l.words()):
				answers = due && shaped || !l.open
			default:
				answers = due && !l.open && !l.asks() && !opening[shape(l.text)]
			}
			if answers {
				kept = append(kept, l)
			}
		}
	}
	return kept
}

var sentenceEnd = text.Pattern(`^[.,;!]?\s+\pL`)

// upTo cuts a line short after an answer if a prompt follows that, as in "Too low. Guess again: ".
func (l line) upTo(answer string) line {
	if rest, ok := strings.CutPrefix(l.words(), answer); ok && sentenceEnd().MatchString(rest) &&
		(l.open || l.asks()) && word().MatchString(answer) {
		l.text, l.open = answer, false
	}
	return l
}

var (
	promptEnd = text.Pattern(`[:?>]\s*`)
	wordEnd   = text.Pattern(`[:?>]\s*|\s+`)
)

// unprompted takes off the prompts that stand before an answer on its line.
func (m model) unprompted(l line) line {
	whole, ends := l.text, promptEnd()
	if order().MatchString(whole) {
		ends = wordEnd()
	}
	for _, end := range ends.FindAllStringIndex(whole, 64) {
		if !m.isShaped(l.text) && m.isShaped(whole[end[1]:]) {
			l.text = whole[end[1]:]
		}
	}
	return l
}

// crowded is guided for a program that has a prompt for each word of a line, and so does not wait at all of them.
func (m model) crowded(all []turn) []line {
	for i, t := range all {
		all[i] = nil
		unawaited := 0
		if len(t) > 0 {
			unawaited = len(strings.Fields(t[0].typed)) - 1
		}
		for _, l := range t {
			if unawaited > 0 {
				if l = m.unprompted(l); !m.isShaped(l.text) && !l.open {
					unawaited--
					continue
				}
			}
			all[i] = append(all[i], l)
		}
	}
	return m.guided(all)
}

// late is guided for a program that does not always show a prompt while it waits. It may have read ahead,
// or left its prompts in a buffer. They then stand before the next answer, as may its menu.
func (m model) late(all []turn) []line {
	waits := all[:len(all)-1]
	if slices.ContainsFunc(waits, func(t turn) bool { return len(t) > 0 && t[len(t)-1].open }) &&
		!slices.ContainsFunc(waits, func(t turn) bool { return len(t) == 0 }) {
		return m.guided(all)
	}
	silent := len(slices.Concat(waits...)) == 0
	for i, t := range all {
		var kept turn
		answered := 0
		for _, l := range t {
			answer := m.unprompted(l)
			shaped := m.isShaped(answer.text)
			if answer != l || silent && !shaped && l.asks() {
				kept = kept[:answered]
			}
			if shaped || !l.asks() {
				kept = append(kept, answer)
			}
			if shaped {
				answered = len(kept)
			}
		}
		all[i] = kept
	}
	return m.guided(all)
}
