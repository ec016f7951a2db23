package submission

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/umpire/umpire/internal/text"
)

const (
	sourceExtensions = ".java .py .c .h .cc .cpp .cxx .hpp .go"
	padding          = "\x00\x1a"
)

var (
	// codingLine is Python's declaration of a file's encoding, on its first or second line.
	codingLine  = regexp.MustCompile(`\A(?:[^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)`)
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

func (l *loader) decodeSources() {
	for i, f := range l.files {
		if language(f.Path) == "" {
			continue
		}
		name, data := path.Base(f.Path), trimPadding(f.Data)
		source, encoding := text.Decode(data)
		if encoding != "" {
			if language(name) == ".py" {
				source, encoding = obeyCodingLine(data, source, encoding)
			}
			l.note("Converted %s from %s to plain UTF-8.", name, encoding)
		}
		if trimmed := strings.TrimRight(source, padding); trimmed != source || len(data) < len(f.Data) {
			source = trimmed
			l.note("Removed Ctrl-Z or NUL characters from the end of %s.", name)
		}
		if strings.Count(source, "\r") > strings.Count(source, "\r\n") {
			l.note("Changed the lone CR line ends in %s to LF.", name)
		}
		l.files[i].Data = []byte(text.NormalizeNewlines(source))
	}
}

// trimPadding comes before decoding, because padding hides UTF-16. It spares half a character.
func trimPadding(data []byte) []byte {
	trimmed := bytes.TrimRight(data, padding)
	if len(trimmed)%2 == 1 && len(trimmed) < len(data) && bytes.IndexByte(trimmed, 0) >= 0 {
		return data[:len(trimmed)+1]
	}
	return trimmed
}

// obeyCodingLine decodes as the file asks, and then makes the line true of the result: Python
// would otherwise decode the UTF-8 a second time.
func obeyCodingLine(data []byte, source, encoding string) (string, string) {
	if match := codingLine.FindStringSubmatch(source); match != nil && encoding == "Windows-1252" {
		declared, err := htmlindex.Get(strings.ReplaceAll(match[1], "_", "-"))
		if err == nil && !strings.HasPrefix(strings.ToLower(match[1]), "utf") {
			if decoded, err := declared.NewDecoder().Bytes(data); err == nil {
				source, encoding = string(decoded), match[1]
			}
		}
	}
	if at := codingLine.FindStringSubmatchIndex(source); at != nil {
		source = source[:at[2]] + "utf-8" + source[at[3]:]
	}
	return source, encoding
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
