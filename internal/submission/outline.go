package submission

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// A grammar is just enough of a language to tell how its files depend on one another.
type grammar struct {
	// prose matches comments and strings, definition has a name in its first group, and start
	// matches in a file that can be run.
	prose, definition, start *regexp.Regexp
	// linked says that all files are built into one program, whether it needs them or not.
	linked bool
}

const quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`

var (
	cProse   = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|` + quoted)
	cGrammar = &grammar{
		prose:      cProse,
		definition: regexp.MustCompile(`(\w+)\s*\([^;{}#]*\)[^;{}()#]*\{`),
		start:      regexp.MustCompile(`\bmain\s*\(`),
		linked:     true,
	}
	grammars = map[string]*grammar{
		".c": cGrammar, ".h": cGrammar, ".cc": cGrammar, ".cpp": cGrammar, ".cxx": cGrammar, ".hpp": cGrammar,
		".java": {
			prose:      cProse,
			definition: typeLine,
			start:      regexp.MustCompile(`\bvoid\s+main\s*\(|\bextends\s+Application\b`),
		},
		".go": {
			prose:      cProse,
			definition: regexp.MustCompile(`(?m)^(?:func(?: ?\([^)]*\))?|type|var|const) ([\pL\pN_]+)`),
			start:      regexp.MustCompile(`\bfunc main\(`),
			linked:     true,
		},
		".py": {
			prose: regexp.MustCompile(`#.*|(?s:""".*?"""|'''.*?''')|` + quoted),
			definition: regexp.MustCompile(`(?m)^(?:(?:def|class)[ \t]+)?([\pL\pN_]+)[ \t]*` +
				`(?:=|:|\(.*:[ \t]*$|\($|\(.*\)(?: *->.*)?:)`),
			// A statement in the first column that does more than define something.
			start: regexp.MustCompile(`(?m)^(?:(?:if|for|while|try|with)\b|[\pL\pN_.]+[ \t]*(?:\(|$)|\S.*=.*\binput\()`),
		},
	}
	// inputWord matches what a program in any of these languages reads its input with.
	inputWord = regexp.MustCompile(`(?i:stdin)|scanf|\bw?cin\b|getw?char|\bgets|fmt\.Scan|input\s*\(|fileinput|` +
		`(open|read)\s*\(\s*0|System\.(in|console)\b|\breadln\b`)
	testName = regexp.MustCompile(`(?i:^tests?([-_\d]|$)|[-_]tests?$)|^Test[A-Z]|[a-z]Test(s|er)?$`)
)

// An outline is what a source file offers to the others, and asks of them.
type outline struct {
	File
	*grammar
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
	g := grammars[language(f.Path)]
	if g == nil {
		return nil
	}
	o := &outline{File: f, grammar: g, mentions: map[string]bool{}, imports: references(f), names: formerNames(f)}
	code := g.prose.ReplaceAllString(string(f.Data), " ")
	for _, word := range identifier.FindAllString(code, -1) {
		o.mentions[word] = true
	}
	for _, match := range g.definition.FindAllStringSubmatch(code, -1) {
		if !among(match[1], "if else for while switch try catch except") {
			o.defines = append(o.defines, match[1])
		}
	}
	o.starts = o.namedMain() || g.start.MatchString(code) && !testName.MatchString(Stem(f.Path))
	o.reads = inputWord.MatchString(code)
	return o
}

func (o *outline) namedMain() bool {
	return slices.ContainsFunc(o.names, func(name string) bool { return among(name, "main.py main.c main.cpp") })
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
	return a == nil || b == nil || len(b.defines) == 0 ||
		slices.ContainsFunc(b.defines, func(name string) bool { return a.mentions[name] })
}

// needs reports whether o depends on other for something that none of the files at hand defines.
func (o *outline) needs(other *outline, atHand map[string]bool) bool {
	if o.grammar != other.grammar {
		return false
	}
	if language(o.Path) == ".py" {
		// A student's own random.py is not what "import random" means, unless it has what is asked for.
		offers := len(other.defines) == 0 || slices.ContainsFunc(other.defines, func(name string) bool {
			return o.mentions[name]
		})
		return o.importsFile(other) && !other.importsFile(other) && offers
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

func isHeader(name string) bool { return strings.HasPrefix(path.Ext(name), ".h") }
