package c

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// An installer makes a program of the code that a job has linked.
type installer func(j *cJob, code []byte) (lang.Program, error)

// offerWorkshop lets the units that a job has linked be compiled again.
func (j *cJob) offerWorkshop(program *lang.Extended, kind lang.EntryKind, install installer) {
	w := &lang.Workshop{Language: source.C, Warnings: j.warnings}
	if j.plus {
		w.Language = source.CPP
	}
	used := lists.Flat(j.linked, func(u *unit) []string { return append(j.includes.closure(u.Path), u.Path) })
	for _, s := range j.includes.sources {
		if !s.Provided && slices.Contains(used, s.Path) {
			w.Sources = append(w.Sources, s.File)
		}
	}
	w.Rebuild = func(ctx context.Context, r lang.Revision) (lang.Program, []lang.Remark, error) {
		revised := j.revised(r)
		code, refused, err := revised.relink(ctx)
		if code == nil {
			return nil, refused, err
		}
		rebuilt, err := install(revised, code)
		return rebuilt, nil, err
	}
	if program.About.Workshops == nil {
		program.About.Workshops = map[lang.EntryKind]*lang.Workshop{}
	}
	program.About.Workshops[kind] = w
}

func (j cJob) revised(r lang.Revision) *cJob {
	j.compiler, j.includes, j.again = new(*j.compiler), new(*j.includes), true
	j.config.Read = slices.Concat(j.config.Read, r.Read)
	j.includes.sources = lists.Map(j.includes.sources, func(s lang.Source) lang.Source {
		s.Data = r.Text(s.Path, s.Data)
		return s
	})
	return &j
}

// brief has a compiler tell every error, on one line each.
func (j *cJob) brief() []string {
	if j.clang {
		return []string{"-ferror-limit=0", "-fno-caret-diagnostics"}
	}
	return []string{"-fmax-errors=0", "-fno-diagnostics-show-caret"}
}

// relink returns the errors in place of code that does not compile.
func (j *cJob) relink(ctx context.Context) (code []byte, refused []lang.Remark, err error) {
	if err := j.setUp(ctx); err != nil {
		return nil, nil, err
	}
	defer j.bench.Close()
	units := lists.Map(j.linked, func(u *unit) *unit { return new(*u) })
	for _, u := range units {
		if err := j.compile(ctx, u, append(j.brief(), "-w")...); err != nil {
			return nil, nil, err
		} else if u.object == "" {
			return nil, remarks(errorLine().FindAllStringSubmatch(string(j.said), -1)), nil
		}
	}
	code, err = j.link(ctx, units)
	return code, nil, err
}

var (
	errorLine = text.Pattern(`(?m)^(.+?):(\d+):(?:\d+:)? +((?:fatal )?error: .*|required from here|note: in instan.*)`)
	// meaningful are warnings that mostly lie at the fault, and that hardly a correct program gets. Of
	// -Wparentheses, that is not so for && within ||.
	meaningful = text.Pattern(`(?m)^(.+?):(\d+):(?:\d+:)? warning: (.*) \[-W(?:format=?|(?:maybe-|sometimes-)?` +
		`uninitialized|absolute-value|array-bounds=?|int-conversion|return-local-addr|return-stack-address|` +
		`sizeof-array-argument|empty-body)\]$|^(.+?):(\d+):(?:\d+:)? warning: (.*(?:assignment|comparisons like).*) ` +
		`\[-Wparentheses\]$`)
)

// remarks takes matches whose last three groups with any text are a file, a line and the words.
func remarks(matches [][]string) []lang.Remark {
	return lists.Map(matches, func(match []string) lang.Remark {
		match = lists.Without(match, func(group string) bool { return group == "" })
		line, _ := strconv.Atoi(match[2])
		return lang.Remark{File: path.Clean(match[1]), Line: line, Text: match[3]}
	})
}

// warnings optimises, since only then does the compiler follow the values of variables.
func (j cJob) warnings(ctx context.Context) (all []lang.Remark) {
	if j.setUp(ctx) != nil {
		return nil
	}
	defer j.bench.Close()
	for _, u := range lists.Without(j.linked, func(u *unit) bool { return u.Provided || u.prebuilt }) {
		dialect := lists.Without(j.settled(u), lenient().MatchString)
		argv := j.command(u, dialect, slices.Concat(j.brief(), u.options, []string{
			"-Wall", "-Wextra", "-Wno-error", "-O2", "-fno-inline", "-S", "-o", "-", fileArgument(u.Path),
		})...)
		result, _ := j.bench.Compile(ctx, proc.Spec{Argv: argv, Dir: j.dir}) // what it said counts, however it ended
		all = append(all, remarks(meaningful().FindAllStringSubmatch(text.Valid(result.Stderr), -1))...)
	}
	for i := range all {
		for start, words := range plainly {
			if strings.Contains(all[i].Text, start) {
				all[i].Text = words
			}
		}
	}
	return all
}

// plainly replaces the warnings that suggest how to silence them, and not how to mend the line.
var plainly = map[string]string{
	"assignment used as truth value": assigns, "result of an assignment as a condition": assigns,
	"empty body": "a semicolon ends the statement at once, so that it governs nothing",
}

const assigns = "the condition has =, which assigns, and not ==, which compares"
