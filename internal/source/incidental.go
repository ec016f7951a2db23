package source

import (
	"bytes"
	"path"
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// companions show that a submission is a web page, or was written in a language whose source is missing.
const companions = ".html .htm .jar .ipynb .ts .kt .scala .cs .rb .php .r .hs"

// IsIncidental reports whether a file is in a language that also turns up beside programs in others,
// as JavaScript does in web pages and generated documentation.
func IsIncidental(name string) bool {
	l := languageOf(name)
	return l != nil && l.proof != nil
}

// IsData reports whether a program in another language may read a file as data.
func IsData(name string) bool { return Of(name) == nil || IsIncidental(name) }

// isSurelySource goes by the name alone.
func isSurelySource(name string) bool { return IsSource(name) && !IsIncidental(name) }

// minified is the length of a line that no person wrote.
const minified = 2000

// Unproven reports whether a file is incidental, and shows no sign of being a program for the command line.
func Unproven(f File) bool {
	if !IsIncidental(f.Path) {
		return false
	}
	text := bytes.ReplaceAll(f.Data, []byte{0}, nil) // it may still be in UTF-16
	for line := range bytes.Lines(text) {
		if len(line) < minified && languageOf(f.Path).proof().Match(line) {
			return false
		}
	}
	return true
}

// ReadsInput reports whether a source file may read the standard input, going by its words.
func ReadsInput(f File) bool { return inputWord().Match(f.Data) }

// sourceTest returns IsSource for one submission. Its incidental files are mere data if none of them
// is a program, and something else explains why they are there.
func sourceTest(files []File) func(name string) bool {
	explains := func(f File) bool { return isSurelySource(f.Path) || hasExtension(f.Path, companions) }
	isProgram := func(f File) bool { return IsIncidental(f.Path) && !Unproven(f) }
	if slices.ContainsFunc(files, explains) && !slices.ContainsFunc(files, isProgram) {
		return isSurelySource
	}
	return IsSource
}

// sourceTestByName is sourceTest before anything is read.
func sourceTestByName(entries []Entry) func(name string) bool {
	isPackage := func(e Entry) bool { return path.Base(e.Path) == "package.json" }
	isOther := func(e Entry) bool { return isSurelySource(e.Path) }
	if slices.ContainsFunc(entries, isOther) && !slices.ContainsFunc(entries, isPackage) {
		return isSurelySource
	}
	return IsSource
}

// Code returns the source files of a submission, without the scripts that only came along with it.
func Code(files []File) []File {
	isSource := sourceTest(files)
	return lists.Where(files, func(f File) bool { return isSource(f.Path) })
}
