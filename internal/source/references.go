package source

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

var (
	packageLine = text.Pattern(`(?m)^[ \t]*package\s+([\pL\pN_.]+)`)
	importLine  = text.Pattern(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+\.*([\pL\pN_.]*)[ \t]*)?import\b[ ` +
		`\t]*(\([^)]*|[^\n#;]*)`)
	includeLine = text.Pattern(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)`)
	typeLine    = text.Pattern(`\b(?:class|interface|enum|record)\s+([\pL\pN_$]+)\s*(?:[{<(/]|extends|` +
		`implements|permits)`)
	relativeImport = text.Pattern(`(?m)^[ \t]*from[ \t]+\.`)
	identifier     = text.Pattern(`[\pL\pN_]+`)
)

// splitSource splits a source file's base name into its stem and its extension in lower case,
// seeing through X.java.txt and X.java.java. For any other file the extension is empty.
func splitSource(name string) (stem, extension string) {
	stem = path.Base(name)
	if hasExtension(stem, ".txt") {
		stem = stem[:len(stem)-len(".txt")]
		if inner := repeatSuffix().ReplaceAllString(stem, ""); Of(inner) != nil {
			stem = inner // X.java-1.txt
		}
	}
	extension = path.Ext(stem)
	if Of(stem) == nil || extension == stem {
		return path.Base(name), ""
	}
	stem = strings.TrimSuffix(stem, extension)
	if inner := path.Ext(stem); strings.EqualFold(inner, extension) && inner != stem {
		stem = strings.TrimSuffix(stem, inner)
	}
	return stem, strings.ToLower(extension)
}

// languageOf is Of for a name that may be damaged, such as X.java.txt.
func languageOf(name string) *Language {
	_, extension := splitSource(name)
	return Of(extension)
}

// byClass is IsByClass for such a name.
func byClass(name string) bool {
	_, extension := splitSource(name)
	return IsByClass(extension)
}

// packageOf returns the package that a Java or Go file declares, or "".
func packageOf(f File) string {
	if match := packageLine().FindSubmatch(f.Data); match != nil {
		return string(match[1])
	}
	return ""
}

// declaredTypes returns the file names that would suit the types of a Java file.
func declaredTypes(f File) map[string]bool {
	names := map[string]bool{}
	for _, match := range typeLine().FindAllSubmatch(f.Data, -1) {
		names[string(match[1])+".java"] = true
	}
	return names
}

// references returns the base names of the files that f may import or include.
func references(f File) []string {
	if l := languageOf(f.Path); l != nil && l.references != nil {
		return l.references(f.Data)
	}
	return nil
}

func importedFiles(text []byte) (names []string) {
	for _, match := range importLine().FindAllSubmatch(text, -1) {
		for _, word := range identifier().FindAllString(string(match[1])+" "+string(match[2]), -1) {
			names = append(names, word+".py")
		}
	}
	return names
}

func includedFiles(text []byte) (names []string) {
	for _, match := range includeLine().FindAllSubmatch(text, -1) {
		names = append(names, path.Base(strings.ReplaceAll(string(match[1]), `\`, "/")))
	}
	return names
}

func liesInItsPackage(f File, _ string) bool {
	return strings.ReplaceAll(packageOf(f), ".", "/") == path.Dir(f.Path)
}

func importsFolder(f File, top string) bool {
	if path.Dir(f.Path) == top && relativeImport().Match(f.Data) {
		return true
	}
	namesTop := func(match [][]byte) bool {
		modules := cmp.Or(string(match[1]), string(match[2]))
		return slices.Contains(identifier().FindAllString(modules, -1), top)
	}
	return bytes.Contains(f.Data, []byte(top)) &&
		slices.ContainsFunc(importLine().FindAllSubmatch(f.Data, -1), namesTop)
}

func includesFolder(f File, top string) bool {
	return slices.ContainsFunc([]string{`"`, "<", "../"}, func(before string) bool {
		return bytes.Contains(f.Data, []byte(before+top+"/"))
	})
}

// A demand lists for each base name up to two of the files that import or include it.
type demand map[string][]string

func demandOf(files []File) demand {
	d := demand{}
	for _, f := range files {
		for _, name := range references(f) {
			if users := d[name]; len(users) == 0 || len(users) == 1 && users[0] != f.Path {
				d[name] = append(users, f.Path)
			}
		}
	}
	return d
}

// wants returns a test of whether the program needs f to have a given base name.
func (d demand) wants(f File) func(name string) bool {
	switch {
	case byClass(f.Path):
		declared := declaredTypes(f)
		return func(name string) bool { return declared[name] }
	case languageOf(f.Path) == Go:
		return func(name string) bool { return strings.HasSuffix(name, "_test.go") }
	}
	return func(name string) bool { return len(d[name]) > 1 || len(d[name]) == 1 && d[name][0] != f.Path }
}
