package java

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

type origin int

const (
	submitted origin = iota
	provided
	harness
)

// A unit is a source file. Repairs blank parts of its text or put declarations in
// front of its first line, so that every line keeps its number.
type unit struct {
	javac.Outline
	origin origin
	path   string
	text   string
	// pkg is the package that it is compiled in.
	pkg string
	// added are the classes that it is made to import.
	added   []string
	dropped []droppedImport
	// strays says that semicolons between its imports were blanked.
	strays bool
	// copies are the paths of files with the same text.
	copies []string
	study  study
}

type droppedImport struct {
	javac.Clause
	// why is the error that the import caused, if it did.
	why *problem
}

// read parses the sources among files, which are indexed by origin.
func (b *builder) read(ctx context.Context, files ...[]source.File) error {
	var units []*unit
	var sources []javac.Source
	for from, group := range files {
		for _, f := range lists.Where(group, isSourceFile) {
			decoded, _ := text.Decode(f.Data)
			// Old DOS editors end a file with Ctrl-Z.
			u := &unit{
				origin: origin(from),
				path:   f.Path,
				text:   strings.TrimSuffix(text.NormalizeNewlines(decoded), "\x1a"),
			}
			switch strings.ToLower(u.stem()) {
			case "module-info":
				if u.origin == submitted {
					b.repair("Left out %s: the program is compiled without modules.", u.path)
				}
			case "package-info":
			default:
				units = append(units, u)
				sources = append(sources, javac.Source{Name: identifier(u.stem()) + ".java", Text: u.text})
			}
		}
	}
	outlines, err := b.server.Outline(ctx, sources)
	if err != nil {
		return err
	}
	for i, u := range units {
		u.Outline = outlines[i]
		u.pkg = u.Package.Name
		u.dropStraySemicolons()
		// A syntax error can hide the class that the file was meant to declare.
		if len(u.Problems) > 0 && !u.declares(u.stem()) && (len(u.Types) == 0 || slices.Contains(b.Classes, u.stem())) {
			u.Types = append(u.Types, javac.Type{Name: identifier(u.stem())})
		}
		switch {
		case len(u.Types) == 0:
		case u.origin == submitted:
			b.keep(u)
		case len(u.Problems) > 0:
			return fmt.Errorf("the assignment's own file does not compile:\n%s", words(u.syntaxErrors(), true))
		default:
			b.given = append(b.given, u)
		}
	}
	return nil
}

// giveWay blanks the student's versions of the classes in the fixed files, whatever file they are in.
func (b *builder) giveWay(fixed []string) {
	ours := lists.Where(b.given, func(g *unit) bool { return g.origin == provided && slices.Contains(fixed, g.path) })
	for _, u := range b.own {
		for _, t := range slices.Clone(u.Types) {
			if t.Nested || len(declaring(ours, t.Name)) == 0 {
				continue
			}
			u.text = blanked(u.text, t.Span)
			within := func(v javac.Type) bool { return strings.HasPrefix(v.Name+"$", t.Name+"$") }
			u.Types = slices.DeleteFunc(u.Types, within)
			b.repair("Replaced the class %s in %s with the assignment's own.", t.Name, u.path)
		}
	}
	b.own = lists.Where(b.own, func(u *unit) bool { return len(u.Types) > 0 })
}

// dropStraySemicolons mends "import a.B;;", which javac accepted until JDK 21.
func (u *unit) dropStraySemicolons() {
	u.Problems = slices.DeleteFunc(u.Problems, func(p javac.Problem) bool {
		if p.Code != "compiler.err.extraneous.semicolon" || p.Caret < 0 {
			return false
		}
		rest := strings.TrimLeft(u.text[p.Caret:], "; \t\n")
		u.text = u.text[:p.Caret] + strings.ReplaceAll(u.text[p.Caret:len(u.text)-len(rest)], ";", " ") + rest
		u.strays = true
		return true
	})
}

// keep adds a submitted unit, unless it is a copy of another.
func (b *builder) keep(u *unit) {
	for i, other := range b.own {
		if u.pkg != other.pkg || !sameLines(u.text, other.text) {
			continue
		}
		u.copies = append(slices.Clone(other.copies), other.path)
		if !other.wellNamed() && u.wellNamed() || other.wellNamed() == u.wellNamed() && len(u.path) < len(other.path) {
			b.own[i] = u
		} else {
			other.copies = append(other.copies, u.path)
		}
		return
	}
	b.own = append(b.own, u)
}

func sameLines(a, b string) bool {
	for a, b = strings.TrimSpace(a), strings.TrimSpace(b); a != "" || b != ""; {
		var x, y string
		x, a, _ = strings.Cut(a, "\n")
		y, b, _ = strings.Cut(b, "\n")
		if strings.TrimRight(x, " \t") != strings.TrimRight(y, " \t") {
			return false
		}
	}
	return true
}

// identifier makes a class name of a file's name, for a compact source file.
func identifier(stem string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '$' {
			return r
		}
		return '_'
	}, stem)
	if name == "" || unicode.IsDigit([]rune(name)[0]) {
		return "_" + name
	}
	return name
}

func (u *unit) stem() string { return strings.TrimSuffix(path.Base(u.path), path.Ext(u.path)) }

func (u *unit) wellNamed() bool { return u.declares(u.stem()) }

// in reports whether the unit, or a copy of it, lies in a folder.
func (u *unit) in(folder string) bool {
	return u.folder() == folder || slices.ContainsFunc(u.copies, func(p string) bool { return path.Dir(p) == folder })
}

func (u *unit) folder() string { return path.Dir(u.path) }

// fileName is the name that javac demands of the file.
func (u *unit) fileName() string {
	name := ""
	for _, t := range u.Types {
		if t.Public && !t.Nested && (name == "" || t.Name == u.stem()) {
			name = t.Name
		}
	}
	return cmp.Or(name, identifier(u.stem())) + ".java"
}

func (u *unit) topLevel() (names []string) {
	for _, t := range u.Types {
		if !t.Nested {
			names = append(names, t.Name)
		}
	}
	return names
}

func (u *unit) declares(name string) bool {
	return slices.ContainsFunc(u.Types, func(t javac.Type) bool { return !t.Nested && t.Name == name })
}

func (u *unit) nests(name string) bool {
	return slices.ContainsFunc(u.Types, func(t javac.Type) bool { return t.Nested && simpleName(t) == name })
}

func simpleName(t javac.Type) string {
	if t.Nested {
		return t.Name[strings.LastIndexByte(t.Name, '$')+1:]
	}
	return t.Name
}

func (u *unit) binary(name string) string {
	if u.pkg == "" {
		return name
	}
	return u.pkg + "." + name
}

func (u *unit) mentions(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(u.Names, name) ||
			slices.ContainsFunc(u.Imports, func(c javac.Clause) bool {
				return slices.Contains(strings.Split(c.Name, "."), name)
			})
	})
}

// imports reports whether u imports the class name of other, or something in it.
func (u *unit) imports(other *unit, name string) bool {
	return slices.ContainsFunc(u.Imports, func(c javac.Clause) bool {
		return c.Name == other.binary("*") || strings.HasPrefix(c.Name+".", other.binary(name)+".")
	})
}

func (u *unit) isTest() bool {
	hasTests := slices.Contains(u.Names, "Test") || slices.Contains(u.Names, "TestCase")
	return hasTests && slices.ContainsFunc([]string{"org.junit.", "junit.", "org.testng."}, func(prefix string) bool {
		return slices.ContainsFunc(u.Imports, func(c javac.Clause) bool { return strings.HasPrefix(c.Name, prefix) })
	})
}

// prefix is what stands before the unit's text when it is compiled.
func (u *unit) prefix() string {
	if u.pkg == u.Package.Name && len(u.added) == 0 {
		return ""
	}
	var s strings.Builder
	if u.pkg != "" {
		s.WriteString("package " + u.pkg + "; ")
	}
	for _, name := range u.added {
		s.WriteString("import " + name + "; ")
	}
	return s.String()
}

func (u *unit) repaired() string {
	body := u.text
	if u.pkg != u.Package.Name || len(u.added) > 0 {
		body = blanked(body, u.Package.Span)
	}
	for _, d := range u.dropped {
		body = blanked(body, d.Span)
	}
	return u.prefix() + body
}

// blanked keeps every other byte in its place, and every line.
func blanked(text string, s javac.Span) string {
	body := []byte(text)
	for i := max(s.Start, 0); i < s.End; i++ {
		if body[i] != '\n' {
			body[i] = ' '
		}
	}
	return string(body)
}

func declaring(units []*unit, name string) []*unit {
	return lists.Where(units, func(u *unit) bool { return u.declares(name) })
}

func paths(units []*unit) string {
	return inWords(lists.Map(units, func(u *unit) string { return u.path }))
}

func inWords(items []string) string {
	const most = 10
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	return english.WordSeries(items, "and")
}
