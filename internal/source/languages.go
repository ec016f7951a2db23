package source

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// A Language is what can be known of a programming language without its compiler. It is all
// that tidying a submission, telling its language, making mutants and installing need.
//
// A new language is a value like those below, listed in Languages. To build and run its
// programs it also needs a lang.Toolchain: see package lang.
type Language struct {
	// Name is the language as people write it.
	Name string
	// Extensions end the names of its source files, in lower case. Headers are those of the files
	// that are only included.
	Extensions, Headers []string
	// Hosts, if set, is another language in which parts of a program may be written.
	Hosts *Language
	// ByClass says that a file is known by the classes in it, and not by its name. The
	// toolchain then chooses and replaces code class by class, and files are left to it.
	ByClass bool
	// Debian lists the packages that Gradescope's set-up installs for it.
	Debian string

	Lexicon

	// definition has in its first group the name of something that a file offers to others, and
	// start matches in a file that can be run. Both are required, and see the code without comments
	// and strings. They tell whether a student's later upload replaces an earlier one or adds to it.
	definition, start func() *regexp.Regexp
	// proof, if set, says that the language's files are incidental: they also turn up beside programs in
	// other languages. It matches a line that only a program for the command line would have.
	proof func() *regexp.Regexp
	// linked says that all files are built into one program, whether it needs them or not.
	linked bool
	// references, if set, returns the base names of the files that a text may import or include.
	references func(text []byte) []string
	// namesFolder, if set, reports whether a file needs the top folder to stay, as a package or in a path.
	namesFolder func(f File, top string) bool
}

// Languages is the one table of languages.
func Languages() []*Language { return []*Language{Java, Python, C, CPP, Go, JavaScript, Rust} }

// The languages.
var (
	Java = &Language{
		Name:       "Java",
		Extensions: []string{".java"},
		ByClass:    true,
		Debian:     "jdk", // which the set-up takes for the newest on offer
		Lexicon: Lexicon{
			LineComment:  "//",
			BlockComment: true,
			LongQuotes:   []string{`"""`},
			Characters:   true,
			Imports:      text.Pattern(`^import\s[^;]*;`),
		},
		definition:  typeLine,
		start:       text.Pattern(`\bvoid\s+main\s*\(|\bextends\s+Application\b`),
		namesFolder: liesInItsPackage,
	}
	Python = &Language{
		Name:       "Python",
		Extensions: []string{".py"},
		Debian:     "python3",
		Lexicon: Lexicon{
			LineComment: "#",
			LongQuotes:  []string{`"""`, `'''`},
			Imports:     text.Pattern(`^(?:import|from)\s.*`),
			Operators:   []string{"**", "**=", "//", "//=", ":="},
			Opposites:   map[string]string{"and": "or", "or": "and", "not": "", "True": "False", "False": "True"},
		},
		definition: text.Pattern(`(?m)^(?:(?:def|class)[ \t]+)?([\pL\pN_]+)[ \t]*` +
			`(?:=|:|\(.*:[ \t]*$|\($|\(.*\)(?: *->.*)?:)`),
		// A statement in the first column that does more than define something.
		start: text.Pattern(`(?m)^(?:(?:if|for|while|try|with)\b|[\pL\pN_.]+[ \t]*(?:\(|$)|` +
			`\S.*=.*\binput\()`),
		references:  importedFiles,
		namesFolder: importsFolder,
	}
	C = likeC(Language{
		Name:       "C",
		Extensions: []string{".c"},
		Headers:    []string{".h"},
		Debian:     "gcc libc6-dev",
	})
	CPP = likeC(Language{
		Name:       "C++",
		Extensions: []string{".cpp", ".cc", ".cxx", ".c++"},
		Headers:    []string{".h", ".hpp", ".hh", ".hxx", ".tpp", ".ipp", ".inl"},
		Hosts:      C,
		Debian:     "g++",
	})
	Go = &Language{
		Name:       "Go",
		Extensions: []string{".go"},
		Debian:     "golang-go",
		Lexicon: Lexicon{
			LineComment:  "//",
			BlockComment: true,
			RawString:    text.Pattern("^`[^`]*`"),
			Characters:   true,
			Operators:    []string{"<-", ":="},
		},
		definition: text.Pattern(`(?m)^(?:func(?: ?\([^)]*\))?|type|var|const) ([\pL\pN_]+)`),
		start:      text.Pattern(`\bfunc main\(`),
		linked:     true,
	}
	JavaScript = &Language{
		Name:       "JavaScript",
		Extensions: []string{".js", ".mjs", ".cjs"},
		Debian:     "nodejs",
		Lexicon: Lexicon{
			LineComment:  "//",
			BlockComment: true,
			special:      javaScriptToken,
			Imports:      text.Pattern(`^(?:import\s|export\s*\*)[^;'"]*`),
			Operators:    []string{"===", "!==", "=>", "**", "**=", "&&=", "||="},
		},
		definition: text.Pattern(`(?m)^(?:export +)?(?:default +)?(?:async +)?(?:function|class|const|let|var)` +
			`[ *]+([\pL\pN_]+)`),
		// A statement in the first column that does more than define something.
		start: text.Pattern(`(?m)^(?:(?:if|for|while|do|try|await|new|void)\b|[;!]?\(|` +
			`[\pL\pN_$.]+[ \t]*(?:\(|$))`),
		proof: text.Pattern(`\b(?:stdin|process\.argv|parseArgs)\b|\bread(?:File)?(?:Sync)?\(\s*0\b|` +
			`['"](?:node:)?(?:readline|prompt-sync|node:process)\b|require\(['"]process['"]`),
		references: requiredFiles,
	}
	Rust = &Language{
		Name:       "Rust",
		Extensions: []string{".rs"},
		Debian:     "rustc",
		Lexicon: Lexicon{
			LineComment: "//",
			LongQuotes:  []string{`"`},
			Characters:  true,
			special:     rustToken,
			// Attributes count too, and so does a module of unit tests.
			Imports: text.Pattern(`^(?:(?:pub\s+)?use\s[^;]*;|#\[cfg\(test\)\]\s*mod\s+\w+\s*\{(?s:.*?)\n\}|` +
				`#!?\[[^\]]*\])`),
			Operators: []string{"::", "=>", "..", "..="},
			Generics:  true,
		},
		definition: text.Pattern(`(?m)^(?:pub(?:\([^)]*\))? +)?(?:(?:const +)?fn|struct|enum|trait|type|const|` +
			`static) +([\pL\pN_]+)`),
		start:      text.Pattern(`\bfn\s+main\s*\(`),
		references: moduleFiles,
	}
)

// likeC fills in what C and C++ have in common.
func likeC(l Language) *Language {
	l.Lexicon = Lexicon{
		LineComment:  "//",
		BlockComment: true,
		RawString:    text.Pattern(`^(?:u8|[uUL])?R"\w*\((?s:.*?)\)\w*"`),
		Characters:   true,
		Imports:      text.Pattern(`^#[ \t]*(?:include|pragma|error|warning)\b.*`),
		Operators:    []string{"<=>"},
	}
	l.definition = text.Pattern(`(\w+)\s*\([^;{}#]*\)[^;{}()#]*\{`)
	l.start = text.Pattern(`\bmain\s*\(`)
	l.linked, l.references, l.namesFolder = true, includedFiles, includesFolder
	return &l
}

// Claims reports whether a file's name is that of a source file or a header in the language.
func (l *Language) Claims(name string) bool { return l.IsCode(name) || endsInAny(name, l.Headers) }

// IsCode is Claims without the headers.
func (l *Language) IsCode(name string) bool { return endsInAny(name, l.Extensions) }

// Starts reports whether a text looks like that of a file that can be run.
func (l *Language) Starts(text []byte) bool { return l.start().MatchString(l.Code(text)) }

// IsOwnHeader reports whether a file is a header that only this language could read, and not the one that it hosts.
func (l *Language) IsOwnHeader(name string) bool {
	return l.Hosts != nil && l.Claims(name) && !l.Hosts.Claims(name)
}

// Takes reports whether a program in this language can have parts in the other.
func (l *Language) Takes(other *Language) bool {
	return l == other || l.Hosts != nil && l.Hosts == other
}

// Of returns the language that a file's name shows, or nil.
func Of(name string) *Language {
	for _, l := range Languages() {
		if l.Claims(name) {
			return l
		}
	}
	return nil
}

// IsHeader reports whether a file is source code that is only included by other files.
func IsHeader(name string) bool {
	l := Of(name)
	return l != nil && !l.IsCode(name)
}

// IsByClass reports whether a file is in a language that is ByClass.
func IsByClass(name string) bool {
	l := Of(name)
	return l != nil && l.ByClass
}

// ClassNames returns the classes that the files of ByClass languages are named for.
func ClassNames(files []File) []string {
	paths := lists.Where(Paths(files), IsByClass)
	return lists.Map(paths, func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) })
}

func endsInAny(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool {
		return len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending)
	})
}
