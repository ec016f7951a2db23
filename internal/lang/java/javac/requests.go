package javac

import (
	"context"
	"unicode/utf16"

	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/syntax"
)

// A Source is a Java file in memory.
type Source struct {
	// Name is the file's name, without folders. It must match a public class.
	Name string
	// Text is UTF-8.
	Text string
	// Root says that Compile compiles the file whether or not another needs it.
	Root bool
	// Offers are the binary names of the top-level classes for which Compile may load
	// the file when another needs one of them.
	Offers []string
}

// A Span is a range of bytes in a source's text; -1 stands for no position.
type Span = syntax.Span

// A Problem is a compile error.
type Problem struct {
	// Source is an index into the request's sources, or -1.
	Source int
	Span
	// Caret is the byte that javac points at, or -1.
	Caret int
	// Code is javac's key for the message, such as "compiler.err.doesnt.exist".
	Code    string
	Message string
}

// An Outline is what parsing tells of a file. After a syntax error it is a best guess.
type Outline struct {
	Problems []Problem
	// Package has no name and an empty span in the unnamed package.
	Package Clause
	Imports []Clause
	// Types are the top-level classes and their member classes, outer before inner.
	Types []Type
	// Names are the identifiers that the classes use, sorted.
	Names []string
}

// A Clause is a package or import declaration. The Name of a wildcard ends in ".*".
type Clause struct {
	Name string
	Span
}

// A Type is a class, interface, enum or record.
type Type struct {
	// Name is the binary name without the package: "Outer$Inner".
	Name           string
	Nested, Public bool
	Main           Main
	Abstract       bool
	// Extends is the simple name of the superclass, if one is written.
	Extends string
	Span
}

// Main is a kind of main method.
type Main int

// The kinds of main method.
const (
	NoMain Main = iota
	// RelaxedMain is not public, not static or without parameters, and needs JDK 25.
	RelaxedMain
	ClassicMain
)

// A Compilation holds either problems or classes.
type Compilation struct {
	Problems []Problem
	// Used are the indexes of the sources that javac read, in ascending order.
	Used []int
	// Trees has one for each of Used, for ReadTree. Only Study fills them.
	Trees [][]byte
	// Classes are class files by binary name.
	Classes map[string][]byte
}

// Outline parses each source by itself.
func (s *Server) Outline(ctx context.Context, sources []Source) ([]Outline, error) {
	outlines := make([]Outline, len(sources))
	err := s.ask(ctx, encode("outline", sources), func(d *decoder) {
		for i, source := range sources {
			clause := func() Clause { return Clause{d.Text(), d.span(source.Text)} }
			declared := func() Type {
				return Type{d.Text(), d.Flag(), d.Flag(), Main(d.Number()), d.Flag(), d.Text(), d.span(source.Text)}
			}
			outlines[i] = Outline{
				Problems: d.problems(sources),
				Package:  clause(),
				Imports:  wire.List(d.Reader, clause),
				Types:    wire.List(d.Reader, declared),
				Names:    wire.List(d.Reader, d.Text),
			}
		}
	})
	return outlines, err
}

// Compile compiles the roots, of which there must be one, and the sources they need.
func (s *Server) Compile(ctx context.Context, sources []Source) (Compilation, error) {
	return s.compile(ctx, "compile", sources)
}

// Study is Compile, and also keeps the syntax trees.
func (s *Server) Study(ctx context.Context, sources []Source) (Compilation, error) {
	return s.compile(ctx, "study", sources)
}

func (s *Server) compile(ctx context.Context, request string, sources []Source) (c Compilation, err error) {
	err = s.ask(ctx, encode(request, sources), func(d *decoder) {
		c = Compilation{
			Problems: d.problems(sources),
			Used:     wire.List(d.Reader, d.Number),
			Classes:  map[string][]byte{},
		}
		for range c.Used {
			c.Trees = append(c.Trees, d.Take(d.Number()))
		}
		for n := d.Number(); n > 0 && d.Err == nil; n-- {
			name := d.Text()
			c.Classes[name] = d.Take(d.Number())
		}
	})
	return c, err
}

func (d *decoder) span(text string) Span { return Span{Start: d.offset(text), End: d.offset(text)} }

func (d *decoder) problems(sources []Source) []Problem {
	return wire.List(d.Reader, func() Problem {
		index, text := d.Number(), ""
		if index >= 0 && index < len(sources) {
			text = sources[index].Text
		} else {
			index = -1
		}
		return Problem{index, d.span(text), d.offset(text), d.Text(), d.Text()}
	})
}

// A request is its name and a list of sources. A reply is a status and then what the
// request defines, or a reason. The other end is server/Wire.java.
const (
	answered = iota
	exhausted
	failed
)

// maxReply bounds the memory that one reply can take.
const maxReply = 128 << 20

func encode(request string, sources []Source) (m wire.Message) {
	m.Text(request)
	m.Number(len(sources))
	for _, s := range sources {
		m.Text(s.Name, s.Text)
		m.Flag(s.Root)
		m.Number(len(s.Offers))
		m.Text(s.Offers...)
	}
	return m
}

// A decoder reads one reply.
type decoder struct{ *wire.Reader }

// offset reads a position that Java counts in UTF-16 units, as a byte offset in text.
func (d *decoder) offset(text string) int {
	units := d.Number()
	if units < 0 {
		return -1
	}
	for i, r := range text {
		if units <= 0 {
			return i
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}
