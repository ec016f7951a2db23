package source

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

const padding = "\x00\x1a"

// codingLine is Python's declaration of a file's encoding, on its first or second line.
var codingLine = text.Pattern(`\A(?:[^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)`)

// A guessedFile is a source file whose encoding is a guess, as it was saved and as it was read.
type guessedFile struct {
	name, encoding string
	saved, read    []byte
}

func (g guessedFile) repair() string {
	const guess = "Converted %s to UTF-8 from %s, which is a guess. If its letters came out wrong, save it as UTF-8."
	return fmt.Sprintf(guess, show(g.name), g.encoding)
}

// ReadLike returns the tree with each guess at an encoding made again, knowing that a right
// program has words in common with the texts: an assignment's solution and samples.
func (t *Tree) ReadLike(texts ...[]byte) *Tree {
	if len(t.guessed) == 0 {
		return t
	}
	like := string(bytes.Join(texts, []byte("\n")))
	again := &Tree{Files: slices.Clone(t.Files), Repairs: slices.Clone(t.Repairs)}
	for _, old := range t.guessed {
		g := old
		source, encoding := decodeSource(g.name, g.saved, like)
		g.read, g.encoding = finishSource(source), encoding
		for i, f := range t.Files {
			if bytes.Equal(f.Data, old.read) { // Its path may have changed since.
				again.Files[i].Data = g.read
			}
		}
		if i := slices.Index(t.Repairs, old.repair()); i >= 0 {
			again.Repairs[i] = g.repair()
		}
	}
	return again
}

func (l *loader) decodeSources() {
	for i, f := range l.files {
		if !l.isSource(f.Path) {
			continue
		}
		name, data := path.Base(f.Path), trimPadding(f.Data)
		source, encoding := decodeSource(name, data, "")
		l.files[i].Data = finishSource(source)
		if text.IsGuess(encoding) {
			g := guessedFile{name: name, encoding: encoding, saved: data, read: l.files[i].Data}
			l.guessed = append(l.guessed, g)
			l.repairs = lists.Add(l.repairs, g.repair())
		} else if encoding != "" {
			l.note("Converted %s from %s to plain UTF-8.", name, encoding)
		}
		if strings.TrimRight(source, padding) != source || len(data) < len(f.Data) {
			l.note("Removed Ctrl-Z or NUL characters from the end of %s.", name)
		}
		if strings.Count(source, "\r") > strings.Count(source, "\r\n") {
			l.note("Changed the lone CR line ends in %s to LF.", name)
		}
	}
}

func decodeSource(name string, data []byte, like string) (source, encoding string) {
	source, encoding = text.DecodeLike(data, like)
	if encoding != "" && languageOf(name) == Python {
		return obeyCodingLine(data, source, encoding)
	}
	return source, encoding
}

func finishSource(source string) []byte {
	return []byte(text.NormalizeNewlines(strings.TrimRight(source, padding)))
}

// trimPadding comes before decoding, because padding hides UTF-16. It spares half a character.
func trimPadding(data []byte) []byte {
	trimmed := bytes.TrimRight(data, padding)
	if len(trimmed)%2 == 1 && len(trimmed) < len(data) && bytes.IndexByte(trimmed, 0) >= 0 {
		return data[:len(trimmed)+1]
	}
	return trimmed
}

// pythonCodecs are Python's names for encodings that the web calls otherwise.
var pythonCodecs = strings.NewReplacer("_", "-", "latin-", "latin", "cp932", "sjis", "cp936", "gbk", "cp949", "euc-kr",
	"cp950", "big5")

// obeyCodingLine decodes as the file asks, and then makes the line true of the result: Python
// would otherwise decode the UTF-8 a second time.
func obeyCodingLine(data []byte, source, encoding string) (string, string) {
	if match := codingLine().FindStringSubmatch(source); match != nil && text.IsGuess(encoding) {
		codec := strings.ToLower(match[1])
		declared, err := htmlindex.Get(pythonCodecs.Replace(codec))
		if err == nil && !strings.HasPrefix(codec, "utf") {
			if decoded, err := declared.NewDecoder().Bytes(data); err == nil {
				source, encoding = string(decoded), codec
			}
		}
	}
	if at := codingLine().FindStringSubmatchIndex(source); at != nil {
		source = source[:at[2]] + "utf-8" + source[at[3]:]
	}
	return source, encoding
}
