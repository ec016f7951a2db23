package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// draftChecks drafts the generators, and asks about them if someone is there to answer. It returns what is left to
// tell once the files are written.
func (a *app) draftChecks(ctx context.Context, d *draft.Draft, dir string) (_ *draft.Files, told string, _ error) {
	_, erase := a.progress("drafting", -1)
	err := d.Make(ctx)
	if erase(); err != nil {
		return nil, "", err
	}
	open, err := d.Questions(ctx)
	if err != nil {
		return nil, "", err
	}
	if keys, ok := a.stdin.(io.Writer); ok && isTerminal(keys) && isTerminal(a.stdout) && len(open) > 0 {
		if open, err = a.interview(ctx, d, open); err != nil {
			return nil, "", err
		}
	}
	files, script := d.Files(open), filepath.Join(dir, draft.ScriptName)
	for _, gap := range d.Gaps {
		a.complain(fmt.Errorf("there is no draft%s, as %s; describe the inputs at the GAP in %s",
			strings.TrimSuffix(" for "+gap.Name, " for "), gap.Why, script))
	}
	for i, q := range open {
		told += describeQuestion(i+1, q) + "\n" + describeEdit(q, script, files.Lines[i]) + "\n"
	}
	return files, told, nil
}

func describeQuestion(n int, q *draft.Question) string {
	head := fmt.Sprintf("Question %d%s. ", n, strings.TrimSuffix(", on "+q.Subject, ", on "))
	if q.Claim == "" {
		ranges := lists.Map(q.Ranges(), func(r draft.Range) string {
			return fmt.Sprintf("  %s: %s to %s\n", r.Name, sketch.Figure(r.Lo), sketch.Figure(r.Hi))
		})
		return head + "The shortest input is\n" + listInput(q.Shortest) + "and the largest is\n" +
			listInput(q.Largest) +
			"They come from these ranges:\n" + strings.Join(ranges, "") + "Are those the limits that the handout sets?"
	}
	return head + "In the samples " + q.Claim + ", unlike here:\n" + listInput(q.Breaking) +
		"Does the handout allow this input?"
}

func listInput(input []byte) (listing string) {
	const mostLines, longest = 10, 200
	lines := text.Lines(string(input))
	for i, line := range lines {
		switch {
		case len(lines) <= mostLines || i < mostLines-3 || i >= len(lines)-2:
			listing += strings.TrimRight("  │ "+text.Clip(line, longest), " ") + "\n"
		case i == mostLines-3:
			listing += fmt.Sprintf("  │ (%d more lines)\n", len(lines)-mostLines+1)
		}
	}
	return listing
}

func describeEdit(q *draft.Question, script string, lines []int) string {
	place := strings.Join(lists.Map(lines, strconv.Itoa), ", ")
	place = fmt.Sprintf("%s %s of %s", lists.Either(len(lines) == 1, "line", "lines"), place, script)
	if q.Claim == "" {
		return "If not, change the ranges at " + place + ".\n"
	}
	told := lists.Either(q.Allowed(), "The draft makes such inputs. If it must not",
		"The draft makes none. If it should") +
		", make this change near " + place + ":\n"
	for _, line := range q.Edit() {
		told += "  " + line + "\n"
	}
	return told
}

// interview asks each question once. It returns those that are left if the input ends first.
func (a *app) interview(ctx context.Context, d *draft.Draft, open []*draft.Question) ([]*draft.Question, error) {
	t := terminal{a.stdout, make(chan string)}
	go func() { // so that Ctrl-C need not wait for a line
		for lines := bufio.NewScanner(a.stdin); lines.Scan(); {
			t.lines <- lines.Text()
		}
		close(t.lines)
	}()
	var err error
	for n := 1; len(open) > 0; n, open = n+1, open[1:] {
		if err = t.settle(ctx, n, open[0]); err != nil {
			break
		}
	}
	if _, _ = fmt.Fprintln(a.stdout); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	warnings, err := d.Recheck(ctx)
	for _, warning := range warnings {
		a.complain(errors.New("warning: " + warning))
	}
	return open, err
}

type terminal struct {
	screen io.Writer
	lines  chan string
}

// ask repeats a prompt until take has no complaint. An empty answer keeps things as they are.
func (t terminal) ask(ctx context.Context, prompt string, take func(answer string) error) error {
	for {
		_, _ = fmt.Fprint(t.screen, text.Safe(prompt))
		select {
		case <-ctx.Done():
			return ctx.Err()
		case line, more := <-t.lines:
			if line = strings.TrimSpace(line); !more {
				return io.EOF
			} else if line == "" {
				return nil
			}
			err := take(line)
			if err == nil {
				return nil
			}
			prompt = fmt.Sprintf("Please %v, or press Enter: ", err)
		}
	}
}

func (t terminal) settle(ctx context.Context, n int, q *draft.Question) error {
	yes := q.Claim == "" || q.Allowed()
	err := t.ask(ctx, "\n"+describeQuestion(n, q)+lists.Either(yes, " [Y/n] ", " [y/N] "), func(answer string) error {
		switch strings.ToLower(answer) {
		case "y", "yes", "n", "no":
			if yes = strings.EqualFold(answer[:1], "y"); q.Claim != "" {
				q.Allow(yes)
			}
			return nil
		}
		return errors.New("answer y or n")
	})
	if err != nil || yes || q.Claim != "" {
		return err
	}
	_, _ = fmt.Fprintln(t.screen, "Give the smallest and the largest value, or press Enter to keep them.")
	for _, r := range q.Ranges() {
		if err := t.ask(ctx, fmt.Sprintf("  %s [%s %s]: ", r.Name, sketch.Figure(r.Lo), sketch.Figure(r.Hi)),
			func(answer string) error {
				var lo, hi float64
				var more string
				if n, _ := fmt.Sscan(strings.NewReplacer(", ", " ", " to ", " ", "..", " ").Replace(answer), &lo, &hi,
					&more); n != 2 {
					return errors.New("give two numbers, such as 1 100")
				}
				return r.Set(lo, hi)
			}); err != nil {
			return err
		}
	}
	return nil
}
