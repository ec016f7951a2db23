package prompts

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
)

// terminal is the output as a person would have seen it, with the lines that they typed.
func terminal(stdin, stdout []byte) (shown []byte) {
	typed := text.Lines(string(stdin))
	for i, printed := range bytes.Split(stdout, []byte(proc.Asked)) {
		if i > 0 && i <= len(typed) {
			shown = append(shown, typed[i-1]+"\n"...)
		}
		shown = append(shown, printed...)
	}
	return shown
}

// A turn is what a program printed between two reads, without the blank lines. The last is followed by no read.
type turn []line

type line struct {
	text string
	// number counts the lines of the terminal from 1.
	number int
	// open says that no newline follows.
	open bool
}

func turns(stdin, stdout []byte) (all []turn) {
	number, typed := 1, len(text.Lines(string(stdin)))
	for printed := range strings.SplitSeq(string(stdout), proc.Asked) {
		var t turn
		for whole := range strings.Lines(printed) {
			body, ended := strings.CutSuffix(whole, "\n")
			if strings.TrimSpace(body) != "" {
				t = append(t, line{strings.TrimSuffix(body, "\r"), number, !ended})
			}
			if ended {
				number++
			}
		}
		if all = append(all, t); len(all) <= typed {
			number++
		}
	}
	return all
}

func (l line) words() string { return strings.TrimSpace(l.text) }

func join(lines []line) (all []byte) {
	for _, l := range lines {
		all = append(append(all, l.text...), '\n')
	}
	return all
}

// asking matches a line that ends as a prompt does, or begins with an order to type, in a few languages.
var asking = text.Pattern(`(?i)[:?>：？]$|^(please\W+|now\s+)?(enter|give|type|input|choose|select|provide|` +
	`anna|syötä|kirjoita|valitse|ange|skriv|gib|geben|entrez|saisissez|introduzca|introduce|ingrese|ingresa|digite)\s`)

func (l line) asks() bool { return asking().MatchString(l.words()) }

// Answers is an output without what is plainly a prompt.
func Answers(stdout []byte) []byte { return join(model{}.evident(turns(nil, stdout))) }

// answersOf splits each turn into the answers, and the lines that plainly ask for the next input.
func answersOf(all []turn) (answers, prompts []turn) {
	opening := lists.Without(all[0], func(l line) bool { return l.open })
	for i, t := range all {
		end := len(t)
		switch {
		case i == len(all)-1:
		case i == 0: // nothing has been typed that could be answered
			end = 0
		default:
			worded := end > 0 && t[end-1].open && strings.ContainsFunc(t[end-1].text, unicode.IsLetter)
			if end > 0 && t[end-1].open {
				end--
			}
			repeated := repeatedEnd(t[:end], opening) // a menu
			if end -= repeated; end > 0 && repeated == 0 && !worded && t[end-1].asks() {
				end -= 1 + repeatedEnd(t[:end-1], opening)
			}
		}
		answers, prompts = append(answers, t[:end]), append(prompts, t[end:])
	}
	return answers, prompts
}

// repeatedEnd counts the lines with which both turns end.
func repeatedEnd(a, b turn) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n].words() == b[len(b)-1-n].words() {
		n++
	}
	return n
}

// A model is what the solution's output tells of one case.
type model struct {
	answers []line
	// due counts the answers that it has given by the end of each turn.
	due []int
	// prompts are its own, and shapes are its answers with their numbers masked.
	prompts, shapes map[string]bool
}

var number = text.Pattern(`[-+]?\d+([.,]\d+)?`)

func shape(words string) string { return number().ReplaceAllString(strings.TrimSpace(words), "0") }

func modelOf(stdout []byte) model {
	m := model{prompts: map[string]bool{}, shapes: map[string]bool{}}
	answers, prompts := answersOf(turns(nil, stdout))
	for i, t := range answers {
		m.answers = append(m.answers, t...)
		m.due = append(m.due, len(m.answers))
		for _, l := range t {
			m.shapes[shape(l.text)] = true
		}
		for _, l := range prompts[i] {
			m.prompts[l.words()] = true
		}
	}
	return m
}

// evident reads an output just as the solution's is read.
func (model) evident(all []turn) []line {
	answers, _ := answersOf(all)
	return slices.Concat(answers...)
}

// guided takes from each turn as many answers as the solution has given by then. The rest
// is a prompt, unless it looks like one of the solution's answers, which is then one too many.
func (m model) guided(all []turn) (kept []line) {
	if len(m.due) == 0 {
		return m.evident(all)
	}
	opening := map[string]bool{}
	for i, t := range all {
		last := i == len(all)-1
		for _, l := range t {
			due, shaped := len(kept) < m.due[min(i, len(m.due)-1)], m.shapes[shape(l.text)]
			next := len(kept) < len(m.answers) && l.words() == m.answers[len(kept)].words()
			var answers bool
			switch {
			case i == 0 && !due && !last:
				opening[l.words()] = true
			case next && (due || !l.open || last):
				answers = true
			case m.prompts[l.words()]:
			case last:
				answers = shaped || !l.open || !l.asks()
			case shaped:
				answers = due || !l.open
			default:
				answers = due && !l.open && !l.asks() && !opening[l.words()]
			}
			if answers {
				kept = append(kept, l)
			}
		}
	}
	return kept
}

var promptEnd = text.Pattern(`[:?>]\s*`)

// late is guided for a program that shows no prompt while it waits. Its prompts, if it has
// any, may have stayed in a buffer, and then stand before the next answer.
func (m model) late(all []turn) []line {
	if slices.ContainsFunc(all[:len(all)-1], func(t turn) bool { return len(t) > 0 && t[len(t)-1].open }) {
		return m.guided(all)
	}
	for i, t := range all {
		all[i] = nil
		for _, l := range t {
			whole := l.text
			for _, end := range promptEnd().FindAllStringIndex(whole, 64) {
				if !m.shapes[shape(l.text)] && m.shapes[shape(whole[end[1]:])] {
					l.text = whole[end[1]:]
				}
			}
			if m.shapes[shape(l.text)] || !l.asks() {
				all[i] = append(all[i], l)
			}
		}
	}
	return m.guided(all)
}
