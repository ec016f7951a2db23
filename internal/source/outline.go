package source

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

var (
	// inputWord matches what a program in any of these languages reads its input with.
	inputWord = text.Pattern(`(?i:stdin)|scanf|\bw?cin\b|getw?char|\bgets|fmt\.Scan|input\s*\(|fileinput|` +
		`(open|read|readFile|readSync|readFileSync)\s*\(\s*0|System\.(in|console)\b|\breadln\b`)
	testName = text.Pattern(`(?i:^tests?([-_\d]|$)|[-_]tests?$)|^Test[A-Z]|[a-z]Test(s|er)?$`)
)

// An outline is what a source file offers to the others, and asks of them.
type outline struct {
	File
	language *Language
	// defines are its types and functions, and mentions all the words of its code.
	defines  []string
	mentions map[string]bool
	imports  []string
	// names are those that the file may have had before an LMS or a browser changed them.
	names []string
	// starts says that it is a program, and not a test.
	starts bool
	// reads says that it may read the input.
	reads bool
}

// outlineOf returns nil for a file that is not source code.
func outlineOf(f File) *outline {
	l := languageOf(f.Path)
	if l == nil {
		return nil
	}
	o := &outline{File: f, language: l, mentions: map[string]bool{}, imports: references(f), names: formerNames(f)}
	code := l.Code(f.Data)
	for _, word := range identifier().FindAllString(code, -1) {
		o.mentions[word] = true
	}
	for _, match := range l.definition().FindAllStringSubmatch(code, -1) {
		if !among(match[1], "if else for while switch try catch except") {
			o.defines = append(o.defines, match[1])
		}
	}
	o.starts = o.namedMain() || l.start().MatchString(code) && !testName().MatchString(Stem(f.Path))
	o.reads = inputWord().MatchString(code)
	return o
}

func (o *outline) sameLanguage(other *outline) bool {
	return o.language.Takes(other.language) || other.language.Takes(o.language)
}

func (o *outline) namedMain() bool {
	return slices.ContainsFunc(o.names, func(name string) bool { return among(name, "main.py main.c main.cpp") })
}

// Defines returns the names that some files in the language offer to others.
func (l *Language) Defines(files []File) (names []string) {
	for _, f := range files {
		if l.Claims(f.Path) {
			names = lists.Add(names, outlineOf(f).defines...)
		}
	}
	return names
}

// DependsOn reports whether the source file f depends on other.
func DependsOn(f, other File) bool {
	a, b := outlineOf(f), outlineOf(other)
	return a != nil && b != nil && a.needs(b, nil)
}

// Resembles reports whether f could be a later version of the source file old: it mentions
// something that old defines, if old defines anything.
func Resembles(f, old File) bool {
	a, b := outlineOf(f), outlineOf(old)
	return a == nil || b == nil || a.mentionsAny(b.defines)
}

// mentionsAny is also true if there are no names to mention.
func (o *outline) mentionsAny(names []string) bool {
	return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return o.mentions[name] })
}

// needs reports whether o depends on other for something that none of the files at hand defines.
func (o *outline) needs(other *outline, atHand map[string]bool) bool {
	if !o.sameLanguage(other) {
		return false
	}
	if languageOf(o.Path) == Python {
		// A student's own random.py is not what "import random" means, unless it has what is asked for.
		return o.importsFile(other) && !other.importsFile(other) && o.mentionsAny(other.defines)
	}
	return o.importsFile(other) || slices.ContainsFunc(other.defines, func(name string) bool {
		return o.mentions[name] && !atHand[name] && !slices.Contains(o.defines, name)
	})
}

func (o *outline) importsFile(other *outline) bool {
	return slices.ContainsFunc(other.names, func(name string) bool {
		// Only a file that imports its own name exactly hides a library.
		return slices.ContainsFunc(o.imports, func(i string) bool {
			return i == name || o != other && strings.EqualFold(i, name)
		})
	})
}

// A program is the source files that have been chosen so far from a student's uploads.
type program struct {
	files []*outline
	// spare are the older files that could still join it, the newest first.
	spare   []*outline
	defined map[string]bool
}

func programOf(files []*outline) *program {
	p := &program{defined: map[string]bool{}}
	for _, o := range files {
		p.add(o)
	}
	return p
}

func (p *program) add(o *outline) {
	p.files = append(p.files, o)
	for _, name := range o.defines {
		p.defined[name] = true
	}
}

func (p *program) needs(o *outline) bool {
	return slices.ContainsFunc(p.files, func(f *outline) bool { return f.needs(o, p.defined) })
}

// accepts reports whether a file that the program does not ask for can belong to it even so.
// The assignment may call it, so it stays unless it would make a second program or spoil the build.
func (p *program) accepts(o *outline) bool {
	switch {
	case o.starts:
		return p.isStartedBy(o)
	case !slices.ContainsFunc(p.files, o.sameLanguage):
		return false
	case len(o.defines) == 0:
		return true
	case o.language.linked && !IsHeader(o.Path) && slices.ContainsFunc(p.files, starts):
		return false
	}
	return slices.ContainsFunc(o.defines, func(name string) bool { return !p.defined[name] })
}

// isStartedBy reports whether o uses every file that could be run, whose own start is then only a self-test.
func (p *program) isStartedBy(o *outline) bool {
	all := slices.Concat(p.files, p.spare)
	reached := lists.Reach(o, func(user *outline) []*outline {
		return lists.Where(all, func(f *outline) bool { return user.needs(f, nil) })
	})
	return !slices.ContainsFunc(p.files, func(f *outline) bool { return f.starts && !slices.Contains(reached, f) })
}
