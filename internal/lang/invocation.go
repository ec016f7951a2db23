package lang

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// InputFile stands in a command for the path of a file that holds the input.
const InputFile = "{}"

// An Invocation starts a program's main with more than its standard input.
type Invocation struct {
	Args []string
	// Filed says that Args or the program's own command has InputFile, and that standard input is empty.
	Filed bool
}

// Arguments are the Args, given the path of the input. Those of a nil Invocation are none.
func (i *Invocation) Arguments(path string) []string {
	if i == nil {
		return nil
	}
	args, _ := WithInputFile(i.Args, path)
	return args
}

var fileInScript = text.Pattern(`(^|[\s<=])(?:\{\}|"\{\}"|'\{\}')($|[\s;|&)])`)

// WithInputFile puts a path in place of InputFile, and reports whether there was any. That may be a word, the
// value of an option, or a word in the script of a shell. Elsewhere it is likely to be code, and is left alone.
func WithInputFile(argv []string, path string) (with []string, found bool) {
	with = slices.Clone(argv)
	for i, word := range argv {
		start, atEnd := strings.CutSuffix(word, InputFile)
		switch {
		case i > 1 && argv[i-1] == "-c" && strings.HasSuffix(argv[i-2], "sh"):
			quoted := strings.ReplaceAll(text.ShellQuote(path), "$", "$$")
			with[i] = fileInScript().ReplaceAllString(word, "${1}"+quoted+"${2}")
			found = found || fileInScript().MatchString(word)
		case atEnd && !strings.ContainsAny(start, " \n{(") && (i == 0 || start == "" || argv[i-1] != "-c"):
			with[i], found = start+path, true
		}
	}
	return with, found
}
