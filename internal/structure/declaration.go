package structure

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Declaration is a line of Java or Python that an instructor wrote, such as "public int getRating()".
type Declaration struct {
	text   string
	python bool
	// kind is a memberKind, "package", a word of classKinds, or
	// "inherits" for a bare extends or implements.
	kind       string
	modifiers  []string
	name       string
	typ        string
	parameters []string
	supertypes []string
}

var (
	visibilities  = []string{"public", "protected", "private"}
	modifierWords = append([]string{
		"static", "final", "abstract", "default", "synchronized", "volatile", "transient", "sealed",
	}, visibilities...)
	classKinds = []string{"class", "interface", "enum", "record"}
)

const maxDeclaration = 2000

// Class is the class that the declaration itself names, if it is a class's or a constructor's.
func (d Declaration) Class() string {
	if d.isClass() || d.IsConstructor() {
		return d.name
	}
	return ""
}

// NeedsClass reports whether the declaration means nothing without a class to be in.
func (d Declaration) NeedsClass() bool {
	return d.Class() == "" && d.kind != "package" && d.kind != function
}

// IsConstructor reports whether the declaration has parameters but no result type.
func (d Declaration) IsConstructor() bool { return d.kind == "constructor" && !d.python }

func (d Declaration) isClass() bool { return slices.Contains(classKinds, d.kind) }

// ParseDeclaration reads a declaration without a body or a value.
func ParseDeclaration(written string) (Declaration, error) {
	if len(written) > maxDeclaration {
		return Declaration{}, fmt.Errorf("it is over %d bytes long", maxDeclaration)
	}
	d := Declaration{text: strings.TrimSuffix(text.Squeeze(written), ";")}
	tokens, _ := lex(source.Java, d.text)
	p := &parser{rest: withoutAnnotations(tokens)}
	if IsPython(written) {
		p.rest, _ = lex(source.Python, d.text)
		p.python(&d)
		d.text = strings.TrimSuffix(d.text, ":")
	} else {
		p.java(&d)
	}
	if len(p.rest) > 0 {
		p.fail("the end")
	}
	return d, p.err
}

func (p *parser) java(d *Declaration) {
	for slices.Contains(modifierWords, p.peek()) {
		d.modifiers = append(d.modifiers, p.next())
	}
	switch word := p.peek(); {
	case p.take("package"):
		d.kind, d.name = word, p.qualified()
	case word == "extends" || word == "implements":
		d.kind, d.supertypes = "inherits", p.supertypes()
	case slices.Contains(classKinds, word):
		d.kind, d.name = p.next(), p.name()
		p.typeArguments()
		d.supertypes = p.supertypes()
	default:
		p.member(d)
	}
}

type parser struct {
	rest []token
	err  error
}

func (p *parser) peek() string {
	if len(p.rest) == 0 {
		return ""
	}
	return p.rest[0].Text
}

func (p *parser) next() string {
	word := p.peek()
	p.rest = p.rest[min(1, len(p.rest)):]
	return word
}

func (p *parser) take(word string) bool { return p.peek() == word && p.next() == word }

func (p *parser) fail(expected string) {
	if p.err == nil && len(p.rest) == 0 {
		p.err = errors.New("it ends where " + expected + " should follow")
	} else if p.err == nil {
		p.err = fmt.Errorf("it has %q where %s should be", p.peek(), expected)
	}
	p.rest = nil
}

func (p *parser) name() string {
	if !source.IsName(p.peek()) {
		p.fail("a name")
	}
	return p.next()
}

func (p *parser) qualified() string {
	name := p.name()
	for len(p.rest) > 1 && p.rest[1].Text != "." && p.take(".") {
		name += "." + p.name()
	}
	return name
}

func (p *parser) typeArguments() (written string) {
	for depth := 0; depth > 0 || written == "" && p.peek() == "<"; written += p.next() + " " {
		switch p.peek() {
		case "<":
			depth++
		case ">":
			depth--
		case "":
			p.fail(`">"`)
			return ""
		}
	}
	return strings.ReplaceAll(written, " . ", ".")
}

func (p *parser) brackets() (written string) {
	for ; p.take("["); written += "[]" {
		if !p.take("]") {
			p.fail(`"]"`)
		}
	}
	if p.take(".") {
		for range 2 {
			if !p.take(".") {
				p.fail(`"..."`)
			}
		}
		written += "[]"
	}
	return written
}

func (p *parser) typ() string { return plainType(p.qualified() + p.typeArguments() + p.brackets()) }

func (p *parser) supertypes() (names []string) {
	for p.take("extends") || p.take("implements") || len(names) > 0 && p.take(",") {
		names = append(names, erased(p.typ()))
	}
	return names
}

func (p *parser) member(d *Declaration) {
	p.typeArguments()
	d.typ = p.typ()
	if p.take("(") {
		d.kind, d.name, d.typ = "constructor", d.typ, ""
	} else {
		d.kind, d.name = "method", p.name()
		if !p.take("(") {
			d.kind, d.typ = "field", d.typ+p.brackets()
			return
		}
	}
	for p.err == nil && !p.take(")") {
		if len(d.parameters) > 0 && !p.take(",") {
			p.fail(`"," or ")"`)
		}
		p.take("final")
		typ := p.typ()
		if source.IsName(p.peek()) {
			p.next()
		}
		d.parameters = append(d.parameters, typ+p.brackets())
	}
	for more := p.take("throws"); more; more = p.take(",") {
		p.qualified()
	}
}

var (
	qualifiers    = text.Pattern(`@[\pL\pN_$.]+(\([^)]*\))?|[\pL\pN_$]+\.`)
	typeVariables = text.Pattern(`\b[A-Z]\b`)
	tighten       = strings.NewReplacer(" <", "<", "< ", "<", " >", ">", " ,", ",", " [", "[", "[ ", "[")
)

// plainType writes a type in one way, without packages and annotations.
func plainType(written string) string {
	plain := text.Squeeze(strings.ReplaceAll(qualifiers().ReplaceAllString(written, ""), ",", ", "))
	return tighten.Replace(tighten.Replace(plain))
}

func erased(typ string) string {
	if open := strings.IndexByte(typ, '<'); open >= 0 {
		return typ[:open] + typ[max(open, strings.LastIndexByte(typ, '>'))+1:]
	}
	return typ
}

// sameType leaves free the type arguments that want omits, and the letters of type variables.
func sameType(want, got string) bool {
	if want == erased(want) {
		got = erased(got)
	}
	return want == got || typeVariables().ReplaceAllString(want, "T") == typeVariables().ReplaceAllString(got, "T")
}
