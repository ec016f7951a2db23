package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/text"
)

// stdinName is the file argument that stands for standard input.
const stdinName = "-"

// maxFileSize is the limit on a saved input or a list of known failures.
const maxFileSize = 64 << 20

// open returns the file, and its name for messages.
func (a *app) open(path string) (io.ReadCloser, string, error) {
	if path == stdinName {
		return io.NopCloser(a.stdin), "standard input", nil
	}
	f, err := os.Open(path)
	return f, path, err
}

// read returns standard input as it is, and a file as the same text however an editor saved it.
// With verbatim, a file too is returned as it is.
func (a *app) read(path string, verbatim bool) (content, name string, err error) {
	f, name, err := a.open(path)
	if err != nil {
		return "", name, err
	}
	defer func() { _ = f.Close() }()
	raw, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	switch {
	case err != nil:
		return "", name, err
	case len(raw) > maxFileSize:
		return "", name, fmt.Errorf("%s is over the limit of %d MiB; use a smaller file", name, maxFileSize>>20)
	case path == stdinName || verbatim:
		return string(raw), name, nil
	}
	content, _ = text.Decode(raw)
	return text.NormalizeNewlines(content), name, nil
}

func (a *app) readSavedInput(as *assignment.Assignment, route form.Route, path string) ([]byte, error) {
	content, name, err := a.read(path, as.Verbatim)
	if err != nil {
		return nil, err
	}
	input := append([]byte{}, content...) // not nil, even if empty
	if route.Form == nil {                // no rule was named
		if len(as.TestRules(input)) > 0 {
			return input, nil
		}
		route = as.Route
	}
	if err := as.Admit(route, input); err != nil {
		return nil, fmt.Errorf("%s: %w (invalid input is never judged)", name, err)
	}
	return input, nil
}

// readKnownFailures reads one rule id a line; # starts a comment.
func (a *app) readKnownFailures(as *assignment.Assignment, path string) ([]string, error) {
	content, name, err := a.read(path, false)
	if err != nil {
		return nil, err
	}
	var ids []string
	for i, line := range strings.Split(content, "\n") {
		id, _, _ := strings.Cut(line, "#")
		id = strings.TrimSpace(id)
		if id == "" {
			continue
		}
		rule, err := as.Rule(id)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		if rule.Note {
			return nil, fmt.Errorf("%s:%d: %s is a note and never fails; remove the line", name, i+1, id)
		}
		ids = append(ids, id)
	}
	return ids, nil
}
