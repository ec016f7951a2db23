package prompts

import (
	"bytes"
	"strings"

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
	// typed is the line of input that its turn follows.
	typed string
}

func turns(stdin, stdout []byte) (all []turn) {
	number, typed := 1, text.Lines(string(stdin))
	for printed := range strings.SplitSeq(string(stdout), proc.Asked) {
		var t turn
		var after string
		if i := len(all) - 1; i >= 0 && i < len(typed) {
			after = typed[i]
		}
		for whole := range strings.Lines(printed) {
			body, ended := strings.CutSuffix(whole, "\n")
			if strings.TrimSpace(body) != "" {
				t = append(t, line{strings.TrimSuffix(body, "\r"), number, !ended, after})
			}
			if ended {
				number++
			}
		}
		if all = append(all, t); len(all) <= len(typed) {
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

// order matches the start of an order to type, or of a question, in a few languages.
var order = text.Pattern(`(?i)^(please\W+|now\s+)?(enter|give|type|input|choose|select|provide|pick|press|` +
	`what|which|how (much|many|old|long)|(do|would|are) you|` +
	`anna|syötä|kirjoita|valitse|ange|skriv|gib|geben|entrez|saisissez|introduzca|introduce|ingrese|ingresa|digite)\s`)

var askingEnd = text.Pattern(`[:?>：？]$`)

func (l line) asks() bool {
	return askingEnd().MatchString(l.words()) || order().MatchString(l.words())
}

var number = text.Pattern(`[-+]?\d+([.,]\d+)?`)

// shape is a line with its numbers masked.
func shape(words string) string { return number().ReplaceAllString(strings.TrimSpace(words), "0") }
