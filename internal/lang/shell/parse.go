package shell

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

var errUnknown = errors.New("this is not one of the lines that a case can have: " + Program +
	" ARGUMENTS, printf or echo with > FILE or | " + Program + ", cat > FILE <<'END', touch, and mkdir -p")

// Parse reads a case, as Lines writes it or as a person would.
func Parse(input []byte) (Case, error) {
	return Reader{IsProgram: func(word string) bool { return word == Program }}.Parse(input)
}

// A Reader reads shell lines that were written for something else.
type Reader struct {
	// IsProgram reports whether the first word of a command starts the program.
	IsProgram func(word string) bool
	// Open, if set, returns the content of a file that the lines read and do not write, or nil.
	Open func(name string) []byte

	steps Case
}

// Parse returns an error, with its line, for all that it cannot do just as a shell would.
func (r Reader) Parse(input []byte) (Case, error) {
	file, err := syntax.NewParser().Parse(shallow{bytes.NewReader(input)}, "")
	if failure, ok := errors.AsType[syntax.ParseError](err); ok {
		return nil, fmt.Errorf("line %d: %s; write it as a shell would take it", failure.Pos.Line(), failure.Text)
	} else if err != nil {
		return nil, err
	}
	for _, s := range file.Stmts {
		if err := r.statement(s); err != nil {
			return nil, fmt.Errorf("line %d: %w", s.Pos().Line(), err)
		}
	}
	if len(r.steps.Runs()) == 0 {
		return nil, errors.New("nothing runs the program; add a line such as " + Program + " in.txt")
	}
	return r.steps, nil
}

// shallow stops the parser, which has no limit on nesting, long before its stack would overflow.
type shallow struct{ io.Reader }

func (s shallow) Read(p []byte) (int, error) {
	const mostFrames = 1000
	if runtime.Callers(mostFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("the commands are nested too deeply; write one on each line")
	}
	return s.Reader.Read(p)
}

// A command is one without any variable, pattern or other command in it.
type command struct {
	words []string
	stdin []byte
	// to is the file that gets its output, if any.
	to string
}

func (r *Reader) statement(s *syntax.Stmt) error {
	var piped []byte
	if pair, ok := s.Cmd.(*syntax.BinaryCmd); ok && pair.Op == syntax.Pipe && !s.Negated && !s.Background {
		first, err := r.command(pair.X, nil)
		if err == nil {
			piped, err = r.printed(first)
		}
		if err != nil || first.to != "" {
			return cmp.Or(err, errUnknown)
		}
		s = pair.Y
	}
	c, err := r.command(s, piped)
	switch {
	case err != nil:
		return err
	case r.IsProgram(c.words[0]) && c.to == "":
		return r.steps.Run(c.words[1:], c.stdin)
	case c.to != "":
		data, err := r.printed(c)
		return cmp.Or(err, r.steps.Write(c.to, data))
	case c.words[0] == "touch" || c.words[0] == "mkdir":
		return r.create(c.words[0] == "mkdir", c.words[1:])
	}
	return errUnknown
}

// create makes empty files or folders.
func (r *Reader) create(folders bool, names []string) (err error) {
	for _, name := range names {
		written := slices.ContainsFunc(r.steps, func(s Step) bool { return s.Name == strings.TrimPrefix(name, "./") })
		switch {
		case folders && name == "-p", !folders && written: // touch leaves what is in a file
		case strings.HasPrefix(name, "-"):
			return errUnknown
		case folders:
			err = cmp.Or(err, r.steps.Write(strings.TrimSuffix(name, "/")+"/", nil))
		default:
			err = cmp.Or(err, r.steps.Write(name, nil))
		}
	}
	return err
}

func (r *Reader) command(s *syntax.Stmt, piped []byte) (c command, err error) {
	call, ok := s.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Assigns) > 0 || s.Negated || s.Background {
		return c, errUnknown
	}
	c.stdin = piped
	for _, word := range call.Args {
		plain, err := literal(word)
		if err != nil {
			return c, err
		}
		c.words = append(c.words, plain)
	}
	for _, redirect := range s.Redirs {
		word, err := literal(redirect.Word)
		switch {
		case err != nil:
		case redirect.N != nil:
			err = errUnknown
		case redirect.Op == syntax.RdrOut && c.to == "" && word != "":
			c.to = word
		case redirect.Op == syntax.RdrIn:
			c.stdin, err = r.content(word)
		case redirect.Op == syntax.WordHdoc:
			c.stdin = []byte(word + "\n")
		case redirect.Op == syntax.Hdoc:
			c.stdin, err = document(redirect)
		default:
			err = errUnknown
		}
		if err != nil {
			return c, err
		}
	}
	return c, nil
}

// content is that of a file which no run can have changed.
func (r *Reader) content(name string) ([]byte, error) {
	if name == "/dev/null" {
		return []byte{}, nil
	}
	at := len(r.steps) - 1
	for at >= 0 && r.steps[at].Name != strings.TrimPrefix(name, "./") {
		at--
	}
	switch {
	case at >= 0 && len(r.steps[at:].Runs()) == 0:
		return append([]byte{}, r.steps[at].Data...), nil
	case at < 0 && r.Open != nil && r.Open(name) != nil:
		return r.Open(name), nil
	}
	return nil, fmt.Errorf("%s is not written just before it is read; give the input with printf '...' | %s",
		Quote(name), Program)
}

// printed is the output of one of the few commands that print a text. It is never nil.
func (r *Reader) printed(c command) ([]byte, error) {
	out, args := []byte{}, c.words[1:]
	option := len(args) > 0 && strings.HasPrefix(args[0], "-") && len(args[0]) > 1
	switch name := c.words[0]; {
	case name == "printf" && (len(args) > 0 && !option || len(args) > 1 && args[0] == "--"):
		if option {
			args = args[1:]
		}
		for rest := append([]string{}, args[1:]...); ; {
			piece, used, err := expand.Format(&expand.Config{}, args[0], rest)
			out, rest = append(out, piece...), rest[used:]
			if err != nil || used == 0 || len(rest) == 0 || len(out) > maxBytes {
				return out, err
			}
		}
	case name == "echo" && strings.Contains(strings.Join(args, ""), `\`):
		return nil, errors.New(`shells differ on what echo does with \; use printf`)
	case name == "echo" && option && args[0] == "-n":
		return append(out, strings.Join(args[1:], " ")...), nil
	case name == "echo" && (!option || strings.Trim(args[0], "-neE") != ""):
		return append(out, strings.Join(args, " ")+"\n"...), nil
	case name == "cat" && len(args) == 0:
		return append(out, c.stdin...), nil
	case name == "cat" && len(args) == 1 && !option:
		return r.content(args[0])
	}
	return nil, errUnknown
}

var errExpands = errors.New("a shell would replace something here, such as $NAME or *; put it in single quotes")

func literal(word *syntax.Word) (string, error) {
	for i, part := range word.Parts {
		switch p := part.(type) {
		case *syntax.SglQuoted:
		case *syntax.Lit:
			if strings.ContainsAny(p.Value, "*?[{") || i == 0 && strings.HasPrefix(p.Value, "~") {
				return "", errExpands
			}
		case *syntax.DblQuoted:
			if !allLiteral(p.Parts) {
				return "", errExpands
			}
		default:
			return "", errExpands
		}
	}
	if plain := word.Lit(); plain != "" && !strings.Contains(plain, `\`) {
		return plain, nil
	}
	fields, err := expand.Fields(&expand.Config{}, word)
	return strings.Join(fields, ""), err
}

func allLiteral(parts []syntax.WordPart) bool {
	return !slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		_, is := part.(*syntax.Lit)
		return !is
	})
}

// document is the text of a here-document.
func document(redirect *syntax.Redirect) ([]byte, error) {
	if redirect.Hdoc == nil {
		return []byte{}, nil
	}
	body, quoted := redirect.Hdoc.Lit(), redirect.Word.Lit() == ""
	if !allLiteral(redirect.Hdoc.Parts) || !quoted && strings.Contains(body, `\`) {
		return nil, errors.New("a shell would replace something in this text; quote its end mark, as in <<'END'")
	}
	return []byte(body), nil
}
