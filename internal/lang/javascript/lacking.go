package javascript

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A novelty is something that an older Node.js lacks.
type novelty struct {
	// major is the first release that always has it.
	major int
	// code matches where a program uses it, with a space after each token, and complaint the error that follows.
	code, complaint func() *regexp.Regexp
}

func newNames(major int, names string) novelty {
	pattern := `\b(?:` + strings.ReplaceAll(names, " ", "|") + `)\b`
	lazy := func(pattern string) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	}
	return novelty{major, lazy(pattern), lazy(pattern + `(?: is not (?:a function|a constructor|defined)|'$)`)}
}

var syntaxError = text.Pattern(`SyntaxError`)

var news = []novelty{
	newNames(20, "toSorted toReversed toSpliced with isWellFormed toWellFormed"),
	newNames(22, "groupBy withResolvers fromAsync Iterator styleText globSync"),
	newNames(24, `RegExp\W+escape Error\W+isError Promise\W+try f16round Float16Array`),
	{22, text.Pattern(`\bnew Set\b`), text.Pattern(`\.(?:union|intersection|difference|symmetricDifference|` +
		`isSubsetOf|isSupersetOf|isDisjointFrom) is not a function`)},
	{20, text.Pattern(`/[a-z]*v[a-z]* `), text.Pattern(`Invalid regular expression flags`)},
	{22, text.Pattern(`['"] with \{ type`), syntaxError},
	{22, text.Pattern(`import \. meta \. (?:dir|file)name`), text.Pattern(`must be .* Received undefined`)},
	{22, text.Pattern(`\brequire\b`), text.Pattern(`ERR_REQUIRE_ESM`)},
	{22, text.Pattern(`node:sqlite`), text.Pattern(`node:sqlite`)},
	{22, text.Pattern(`\. (?:keys|values|entries|matchAll) \(`), text.Pattern(`\.(?:keys|values|entries|matchAll)` +
		`\(\.\.\.\)\.(?:map|filter|reduce|toArray|forEach|some|every|find|take|drop|flatMap) is not a function`)},
	{24, text.Pattern(`\busing \w+ = `), syntaxError},
}

// newer returns the cure if an error's words are about something that the code uses and this Node.js lacks.
func (n *node) newer(modules []*module, words string) error {
	for _, novel := range news {
		uses := func(m *module) bool { return novel.code().MatchString(m.code) }
		if n.major < novel.major && novel.complaint().MatchString(words) && slices.ContainsFunc(modules, uses) {
			return tooOld(novel.major, fmt.Sprintf("%s says “%s”", n, text.Clip(text.Visible(words), 200)))
		}
	}
	return nil
}

func tooOld(major int, why string) error {
	return &lang.MissingError{
		What:    fmt.Sprintf("Node.js %d or later (%s)", major, why),
		Install: "the archive from https://nodejs.org/en/download, unpacked into /usr/local",
	}
}

var (
	errorLine = text.Pattern(`(?m)^\w*Error\b.*`)
	// complaint matches an error with its stack, or the message of one that a missing feature causes.
	complaint = text.Pattern(`(?m)^(\w*Error\b.*)\n(?:.*\n){0,8}?    at |^(.* is not (?:a function|a constructor))$`)
	notFound  = text.Pattern(`Cannot find (?:module|package) '([^'\n]+)'`)
	// packageName has in its group the package of a name such as lodash/fp, if npm allows that name.
	packageName = text.Pattern(`^((?:@[a-z\d][\w.-]*/)?[a-z\d][a-z\d_.-]*)(?:/|$)`)
	terminal    = text.Pattern(`open '/dev/tty'|interactive reading from TTY|setRawMode is not a function`)
)

// excuse returns the cure for a run that met something which the machine should have. The
// program may have caught the error, and printed it.
func (n *node) excuse(p *project) func(context.Context, conformance.Outcome) error {
	return func(_ context.Context, o conformance.Outcome) error {
		const looked = 4 << 10
		said := string(o.Stderr) + "\n" + string(o.Stdout[max(len(o.Stdout)-looked, 0):])
		for _, match := range notFound().FindAllStringSubmatch(said, 8) {
			if err := p.missingPackage(n, match[1]); err != nil {
				return err
			}
		}
		if terminal().MatchString(said) {
			return needsTerminal("the program")
		}
		for _, match := range complaint().FindAllStringSubmatch(said, 8) {
			if err := n.newer(p.modules, match[1]+match[2]); err != nil {
				return err
			}
		}
		return nil
	}
}

func needsTerminal(who string) error {
	return fmt.Errorf("%s reads from a terminal, and umpire gives the input through a pipe; "+
		"ask for a program that uses readline, or mark it by hand", who)
}

// missingPackage returns nil for a name that can only mean a file of the student's.
func (p *project) missingPackage(n *node, name string) error {
	match := packageName().FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	name = match[1]
	isHere := slices.Contains(n.builtins, name) || slices.ContainsFunc(n.packages, func(dir string) bool {
		return len(build.Existing(dir, name)) > 0
	})
	users := lists.Where(p.modules, func(m *module) bool {
		return slices.ContainsFunc(m.imports, func(i importing) bool { return strings.HasPrefix(i.name+"/", name+"/") })
	})
	isFile := source.JavaScript.Claims(name) || path.Ext(name) == ".json"
	isOwn := isFile || slices.ContainsFunc(p.modules, func(m *module) bool {
		return source.Stem(m.Path) == name || slices.Contains(strings.Split(path.Dir(m.Path), "/"), name)
	})
	switch {
	case isHere || len(users) == 0 || isOwn && !p.depends(name):
		return nil
	case name == "prompt-sync" || name == "readline-sync":
		return needsTerminal(fmt.Sprintf("the package %s, which %s imports,", name, users[0].Path))
	}
	what := fmt.Sprintf("the npm package %s, which %s imports,", name, users[0].Path)
	if !p.depends(name) {
		what = fmt.Sprintf("%s imports %s. If that is the student's own file, ask for it. "+
			"If it is a package that you trust: the npm package", users[0].Path, name)
	}
	return &lang.MissingError{What: what, Install: "sudo npm install --global --prefix /usr/local " + name}
}

// depends reports whether the program's package.json lists a package.
func (p *project) depends(name string) bool {
	m, _ := p.manifestOf(p.entry.Path)
	return m.table("dependencies")[name] != nil || m.table("devDependencies")[name] != nil
}
