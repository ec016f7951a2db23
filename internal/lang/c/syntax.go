package c

import (
	"context"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/text"
)

// study describes the student's own code among the units in use. The job's bench must be open.
//
// The code is read as it was written, since the library's macros turn isdigit into something else and
// assert into an if. The preprocessor only tells which lines count, and what the headers declare.
func (j *cJob) study(ctx context.Context, units []*unit) (*syntax.Program, error) {
	language, sources := source.C, j.includes.sources
	var preprocessed []string
	for _, u := range units {
		if !slices.ContainsFunc(sources, func(s lang.Source) bool { return s.Path == u.Path }) {
			continue
		} else if j.isPlus(u) {
			language = source.CPP
		}
		// A function belongs to its header even for a student who has forgotten to include that.
		argv := j.command(u, u.dialect, "-w", "-E", "-dD", "-include", "string.h", "-include", "ctype.h",
			"-include", "stdlib.h", "-include", "math.h", fileArgument(u.Path))
		result, err := j.bench.Compile(ctx, proc.Spec{Argv: argv, Dir: j.dir})
		if err != nil {
			return nil, errors.New("cannot preprocess " + u.Path + ": " + err.Error())
		}
		preprocessed = append(preprocessed, string(result.Stdout))
	}
	own := func(s lang.Source) bool { return lang.Own(s) && !j.request.Untouched(s.File) }
	return Describe(language, sources, own, preprocessed), nil
}

// Describe reads the sources, given what the preprocessor made of each unit, and tells of the own ones.
func Describe(
	language *source.Language, sources []lang.Source, own func(lang.Source) bool, preprocessed []string,
) *syntax.Program {
	seen := &expansion{lines: map[string]map[int]string{}, headers: map[string]string{}}
	for _, s := range sources {
		seen.lines[s.Path] = nil
	}
	for _, output := range preprocessed {
		seen.read(output)
	}
	facts, names := &syntax.Program{Language: language}, newNameTable(language == source.CPP, seen.headers)
	for _, s := range sources {
		if seen.lines[s.Path] == nil {
			continue
		}
		f := readFile(names, s.Path, text.NormalizeNewlines(string(s.Data)), seen.lines[s.Path])
		if f.Language = facts.Language; own(s) {
			facts.Files = append(facts.Files, f)
		}
	}
	names.resolve()
	for _, f := range facts.Files {
		f.Root.Children = slices.DeleteFunc(f.Root.Children, names.isUnusedMacro)
	}
	return facts
}

// An expansion is what the preprocessor has made of the program.
type expansion struct {
	// lines has a key for each source file, and the lines of those that were read, by their numbers.
	lines map[string]map[int]string
	// headers gives the header of C, such as "string.h", that declares each function.
	headers map[string]string
}

var (
	lineMarker       = text.Pattern(`^# (\d+) ("(?:[^"\\]|\\.)*")( [12])?`)
	declaredFunction = text.Pattern(`^(?:#define ([a-z]\w*)\(|\s*(?:__extension__ )?extern [^(]*?\b([a-z]\w*) ?\([^*])`)
	publicHeader     = text.Pattern(`/include/(?:[\w-]+-[\w-]+/)?(\w+\.h)$`)
)

func (e *expansion) read(output string) {
	file, number := "", 0
	// open has the header that each of the files being read is a part of.
	open := []string{""}
	for line := range strings.Lines(output) {
		if marker := lineMarker().FindStringSubmatch(line); marker != nil {
			number, _ = strconv.Atoi(marker[1])
			file, _ = strconv.Unquote(marker[2])
			file = path.Clean(file)
			if found := publicHeader().FindStringSubmatch(file); marker[3] == " 1" && found != nil {
				open = append(open, found[1])
			} else if marker[3] == " 1" && strings.Contains(file, "/bits/") && !strings.Contains(file, "c++") {
				open = append(open, open[len(open)-1])
			} else if marker[3] == " 1" {
				open = append(open, "")
			} else if marker[3] == " 2" && len(open) > 1 {
				open = open[:len(open)-1]
			}
			continue
		}
		if lines, own := e.lines[file]; own && strings.TrimSpace(line) != "" {
			if lines == nil {
				e.lines[file] = map[int]string{}
			}
			e.lines[file][number] += line
		} else if header := open[len(open)-1]; header != "" && !own {
			found := declaredFunction().FindStringSubmatch(line)
			if found != nil && e.headers[found[1]+found[2]] == "" {
				e.headers[found[1]+found[2]] = header
			}
		}
		number++
	}
}
