package javac

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf16"

	"github.com/umpire/umpire/internal/syntax"
)

// ReadTree decodes one of a Compilation's Trees, given the text that was compiled.
func ReadTree(encoded []byte, text string) (syntax.File, error) {
	r := &treeReader{rest: encoded, offsets: make([]int, 0, len(text)+1)}
	for i, c := range text {
		for range utf16.RuneLen(c) {
			r.offsets = append(r.offsets, i)
		}
	}
	r.offsets = append(r.offsets, len(text))
	t := syntax.File{
		Text:       text,
		Root:       &syntax.Node{Span: Span{End: len(text)}},
		Supertypes: map[string][]string{},
		TopClass:   "java.lang.Object",
		Prelude:    "java.lang.",
	}
	r.children(t.Root)
	for n := r.number(); n > 0 && !r.broken; n-- {
		name := r.word()
		t.Supertypes[name] = r.wordList()
	}
	if r.broken {
		return syntax.File{}, errors.New("the compiler gave no syntax tree")
	}
	return t, nil
}

// A treeReader reads what server/Facts.java writes. Once broken it yields zero values.
type treeReader struct {
	rest  []byte
	words []string
	// offsets turns Java's positions into bytes.
	offsets []int
	broken  bool
}

func (r *treeReader) number() int {
	n, size := binary.Uvarint(r.rest)
	r.broken = r.broken || size <= 0 || n > 1<<31-1
	if r.broken {
		return 0
	}
	r.rest = r.rest[size:]
	return int(n) - 1
}

func (r *treeReader) word() string {
	i := r.number()
	if i == len(r.words) {
		if size := r.number(); size >= 0 && size <= len(r.rest) {
			r.words, r.rest = append(r.words, string(r.rest[:size])), r.rest[size:]
		}
	}
	r.broken = r.broken || i < 0 || i >= len(r.words)
	if r.broken {
		return ""
	}
	return r.words[i]
}

func (r *treeReader) wordList() (words []string) {
	for n := r.number(); n > 0 && !r.broken; n-- {
		words = append(words, r.word())
	}
	return words
}

func (r *treeReader) children(parent *syntax.Node) {
	for word := r.word(); word != ""; word = r.word() {
		n := &syntax.Node{Word: strings.ToLower(word), Role: syntax.Role(r.word()), Span: parent.Span, Parent: parent}
		start, end := r.number(), r.number()
		if 0 <= start && start <= end && end < len(r.offsets) {
			n.Span = Span{Start: r.offsets[start], End: r.offsets[end]}
		}
		n.Name, n.Type, n.Class = r.word(), r.word(), r.word()
		n.Symbol, n.Owner, n.Value = symbolOf(r.word()), r.word(), r.word()
		signature := r.word()
		n.Modifiers = r.wordList()
		n.Kind, n.Construct = kindOf(n.Word), constructs[n.Word]
		identify(n, signature)
		r.children(n)
		n.Trait = traitOf(n)
		parent.Children = append(parent.Children, n)
	}
}
