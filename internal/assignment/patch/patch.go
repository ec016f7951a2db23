// Package patch edits a solution, as a planted fault does.
package patch

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// An Edit replaces the one place where Old stands. Layout does not count in the search.
type Edit struct {
	// File is a path or a bare name. If it is empty, every file is searched.
	File     string
	Old, New string
}

// A place is the bytes from start to end of one file.
type place struct{ file, start, end int }

// Apply returns an edited copy of the tree, whose changed file has LF line ends.
func (e Edit) Apply(tree *source.Tree) (*source.Tree, error) {
	old, with := text.NormalizeNewlines(e.Old), text.NormalizeNewlines(e.New)
	if strings.TrimSpace(old) == "" {
		return nil, errors.New("old is empty; set it to the text of the solution that is to change")
	}
	texts, err := e.texts(tree)
	if err != nil {
		return nil, err
	}
	places := search(texts, []string{old})
	// Text that was copied from the solution as it stands is replaced as it stands.
	verbatim := len(places) == 1 &&
		(strings.Contains(strings.TrimSpace(old), "\n") || !strings.Contains(old+with, "\n"))
	if !verbatim {
		places = search(texts, strings.Fields(old))
	}
	if len(places) != 1 {
		return nil, misplaced(tree, texts, places, old)
	}
	p := places[0]
	code := texts[p.file]
	if !verbatim {
		with = reindent(with, indentation(code[strings.LastIndexByte(code[:p.start], '\n')+1:]))
	}
	edited := code[:p.start] + with + code[p.end:]
	if edited == code {
		return nil, errors.New("new is the same as old; write the mistake in new")
	}
	files := slices.Clone(tree.Files)
	files[p.file].Data = []byte(edited)
	return &source.Tree{Files: files}, nil
}

// texts has the text of each file that is to be searched, and "" for the others.
func (e Edit) texts(tree *source.Tree) ([]string, error) {
	texts := make([]string, len(tree.Files))
	wanted := strings.TrimPrefix(path.Clean(strings.ReplaceAll(e.File, `\`, "/")), "solution/")
	found := false
	for i, f := range tree.Files {
		// Reading a solution may have dropped the folders round it.
		if e.File == "" || strings.HasSuffix("/"+f.Path, "/"+wanted) || strings.HasSuffix(wanted, "/"+f.Path) {
			texts[i], found = text.NormalizeNewlines(string(f.Data)), true
		}
	}
	if !found {
		paths := strings.Join(source.Paths(tree.Files), ", ")
		return nil, fmt.Errorf("the solution has no file %q; use one of: %s", e.File, paths)
	}
	return texts, nil
}

// mostPlaces is enough to say that a text is not unique.
const mostPlaces = 5

func search(texts, words []string) []place {
	var places []place
	for i, code := range texts {
		for _, span := range loosely(code, words) {
			places = append(places, place{i, span[0], span[1]})
		}
	}
	return places
}

// loosely finds the words with any white space between them.
func loosely(code string, words []string) (spans [][2]int) {
	for from := 0; len(spans) < mostPlaces; {
		i := strings.Index(code[from:], words[0])
		if i < 0 {
			break
		}
		start := from + i
		rest, ok := code[start+len(words[0]):], true
		for _, word := range words[1:] {
			after := strings.TrimLeftFunc(rest, unicode.IsSpace)
			ok = len(after) < len(rest) && strings.HasPrefix(after, word)
			if !ok {
				break
			}
			rest = after[len(word):]
		}
		if ok {
			spans = append(spans, [2]int{start, len(code) - len(rest)})
		}
		from = start + 1
	}
	return spans
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// reindent moves a block so that its first line stands at indent, as Python needs.
func reindent(block, indent string) string {
	lines := strings.Split(strings.TrimRightFunc(strings.TrimLeft(block, "\n"), unicode.IsSpace), "\n")
	first := indentation(lines[0])
	lines[0] = lines[0][len(first):]
	for i := 1; i < len(lines); i++ {
		cut := min(len(indentation(lines[i])), len(first))
		lines[i] = indent[:max(0, len(indent)-len(first)+cut)] + lines[i][cut:]
	}
	return strings.Join(lines, "\n")
}

func misplaced(tree *source.Tree, texts []string, places []place, old string) error {
	if len(places) == 0 {
		first, _, _ := strings.Cut(strings.TrimSpace(old), "\n")
		return fmt.Errorf("old (%q) is not in the solution; copy it from the solution as that is now",
			text.Clip(first, 80))
	}
	var lines []string
	for _, p := range places[:min(len(places), mostPlaces)] {
		lines = append(lines,
			fmt.Sprintf("%s:%d", tree.Files[p.file].Path, 1+strings.Count(texts[p.file][:p.start], "\n")))
	}
	return fmt.Errorf("old is in the solution more than once (%s); add the text round it to old and new, or set file",
		strings.Join(lines, ", "))
}
