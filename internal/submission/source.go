package submission

import (
	"path"
	"regexp"
	"strings"
)

const sourceExtensions = ".java .py .c .h .cc .cpp .cxx .hpp .go"

var (
	packageLine = regexp.MustCompile(`(?m)^[ \t]*package\s+([\pL\pN_.]+)`)
	importLine  = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+\.*([\pL\pN_.]*)[ \t]*)?import\b[ \t]*(\([^)]*|[^\n#;]*)`)
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)`)
	typeLine    = regexp.MustCompile(`\b(?:class|interface|enum|record)\s+([\pL\pN_$]+)\s*(?:[{<(/]|extends|implements|permits)`)
	identifier  = regexp.MustCompile(`[\pL\pN_]+`)
)

// splitSource splits a source file's base name into its stem and its extension in lower case,
// seeing through X.java.txt and X.java.java. For any other file the extension is empty.
func splitSource(name string) (stem, extension string) {
	stem = path.Base(name)
	if hasExtension(stem, ".txt") {
		stem = stem[:len(stem)-len(".txt")]
		if inner := repeatSuffix.ReplaceAllString(stem, ""); hasExtension(inner, sourceExtensions) {
			stem = inner // X.java-1.txt
		}
	}
	extension = path.Ext(stem)
	if !among(extension, sourceExtensions) || extension == stem {
		return path.Base(name), ""
	}
	stem = strings.TrimSuffix(stem, extension)
	if inner := path.Ext(stem); strings.EqualFold(inner, extension) && inner != stem {
		stem = strings.TrimSuffix(stem, inner)
	}
	return stem, strings.ToLower(extension)
}

// language returns the extension of a source file, and "" for any other.
func language(name string) string {
	_, extension := splitSource(name)
	return extension
}

// packageOf returns the package that a Java or Go file declares, or "".
func packageOf(f File) string {
	if match := packageLine.FindSubmatch(f.Data); match != nil {
		return string(match[1])
	}
	return ""
}

// declaredTypes returns the file names that would suit the types of a Java file.
func declaredTypes(f File) map[string]bool {
	names := map[string]bool{}
	for _, match := range typeLine.FindAllSubmatch(f.Data, -1) {
		names[string(match[1])+".java"] = true
	}
	return names
}

// references returns the base names of the files that f may import or include.
func references(f File) []string {
	var names []string
	switch language(f.Path) {
	case "", ".java", ".go":
	case ".py":
		for _, match := range importLine.FindAllSubmatch(f.Data, -1) {
			for _, word := range identifier.FindAllString(string(match[1])+" "+string(match[2]), -1) {
				names = append(names, word+".py")
			}
		}
	default:
		for _, match := range includeLine.FindAllSubmatch(f.Data, -1) {
			names = append(names, path.Base(strings.ReplaceAll(string(match[1]), `\`, "/")))
		}
	}
	return names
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
	switch language(f.Path) {
	case ".java":
		declared := declaredTypes(f)
		return func(name string) bool { return declared[name] }
	case ".go":
		return func(name string) bool { return strings.HasSuffix(name, "_test.go") }
	}
	return func(name string) bool { return len(d[name]) > 1 || len(d[name]) == 1 && d[name][0] != f.Path }
}
