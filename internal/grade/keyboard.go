package grade

import (
	"bytes"
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/text"
)

// awaitsEnter is the Detail of a run that lacked nothing but a closing Enter.
const awaitsEnter = "awaits Enter"

// A keyboard is a person at a program, who presses Enter once more if it does not end after its answer.
type keyboard struct {
	conformance.Subject
	// spins says that the program hangs at the end of its input, where others crash.
	spins bool
	// prompt is what the program waits with, in words that we do not know. It is taken off the output.
	prompt []byte
}

func (k keyboard) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	if k.spins {
		// What a hanging program has printed is lost in its buffers, so the evidence is
		// that it makes no difference what the last line holds.
		entered, err := k.Subject.Run(ctx, withLine(input, ""))
		if err != nil || entered.Abort == conformance.Timeout {
			return entered, err
		}
		other, err := k.Subject.Run(ctx, withLine(input, "x"))
		if err != nil || entered.Abort == "" && other.Abort == "" && bytes.Equal(entered.Stdout, other.Stdout) {
			return conformance.Outcome{Stdout: entered.Stdout, Detail: awaitsEnter}, err
		}
	}
	got, err := k.Subject.Run(ctx, input)
	if err != nil || got.Abort != conformance.Crash {
		return got, err
	}
	// Only what was printed before the crash counts: an answer that needs more input is no answer.
	answered := conformance.Outcome{Stdout: bytes.TrimSuffix(got.Stdout, k.prompt), Detail: awaitsEnter}
	_, prompts := closingPrompt(got)
	if prompts && inputRanOut().MatchString(got.Detail) {
		return answered, nil
	}
	// Any line must end it. One that only stops at a blank line has missed the end of its input.
	for _, line := range []string{"", "x"} {
		entered, err := k.Subject.Run(ctx, withLine(input, line))
		silent := bytes.Equal(bytes.TrimSpace(entered.Stdout), bytes.TrimSpace(got.Stdout))
		if err != nil || entered.Abort != "" || !silent && !prompts {
			return got, err
		}
	}
	return answered, nil
}

func withLine(input []byte, line string) []byte {
	return []byte(text.EndLine(string(input)) + line + "\n")
}

var (
	// inputRanOut matches the crashes of Python and Java at the end of a stream.
	inputRanOut = text.Pattern(`EOFError|NoSuchElementException|Cannot parse null string|readLine\(\)" is null`)
	// asksForKey matches "Press Enter" in the languages that we know it in.
	asksForKey = text.Pattern(`(?i)(` + pressing + `).{0,30}(` + keys + `)|` +
		`(enter|return|any key) to (exit|quit|close|end|finish|continue)|(enter|eingabetaste) drücken`)
)

const (
	pressing = `press|hit|tap|paina|tryc?k|dr(ü|ue)ck|druk|appuy|presion|puls[ae]|premi|naciśnij|нажмите|[请請]?按`
	keys     = `\b(enter|return|key|näppä|tangent|taste|tasto|toets|entrée|touche|intro|tecla|invio|klawisz)|` +
		`eingabe|клавиш|回车|任意[键鍵]`
)

// closingPrompt returns where the last line of the output starts to ask for a key.
func closingPrompt(got conformance.Outcome) (at int, found bool) {
	const longest = 200
	printed := bytes.TrimSpace(got.Stdout)
	end := bytes.Index(got.Stdout, printed) + len(printed)
	start := bytes.LastIndexByte(got.Stdout[:end], '\n') + 1
	line := got.Stdout[start:end]
	if len(line) > longest {
		return 0, false
	}
	match := asksForKey().FindIndex(line)
	if match != nil && bytes.ContainsAny(line[:match[0]], "0123456789") {
		return start + match[0], true // the answer is on the same line
	}
	return start, match != nil
}

// withoutClosingPrompt gives an output that a judge rejects a second chance, without its closing prompt.
func withoutClosingPrompt(judge conformance.Judge) conformance.Judge {
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		m, err := judge(ctx, input, got)
		if m == nil && err == nil {
			return nil, nil
		}
		at, prompts := closingPrompt(got)
		if !prompts {
			return m, err
		}
		// A prompt often starts with a blank line, which an exact comparison would see.
		answer := got
		answer.Stdout = []byte(text.EndLine(string(bytes.TrimRight(got.Stdout[:at], "\r\n"))))
		if again, againErr := judge(ctx, input, answer); againErr == nil && (again == nil || again.Note || err != nil) {
			return again, nil
		}
		return m, err
	}
}
