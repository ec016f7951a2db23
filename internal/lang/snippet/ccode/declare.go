package ccode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A reader reads declarations, and passes over whatever it does not understand.
type reader struct {
	cursor
	*Library
	// files say where each of a text's tokens is from. They are nil for a part of a text.
	files []string
	// scope has the namespaces and classes around the cursor, each followed by ::.
	scope string
	// owner is the struct or the class whose body this is.
	owner  *Record
	hidden bool
}

func (lib *Library) read(f source.File) {
	tokens, files := lib.tokensOf(f)
	r := &reader{cursor: cursor{tokens: tokens}, Library: lib, files: files}
	for len(r.tokens) > 0 {
		r.declarations()
	}
}

// part returns a reader of some tokens that have been consumed.
func (r *reader) part(tokens []string) *reader {
	return &reader{cursor: cursor{tokens: tokens, depth: r.depth}, Library: r.Library, scope: r.scope}
}

func (r *reader) file() string {
	if r.files == nil {
		return ""
	}
	return r.files[max(0, len(r.files)-len(r.tokens)-1)]
}

// declarations reads up to a closing brace, and that too.
func (r *reader) declarations() {
	defer r.nest()()
	for len(r.tokens) > 0 && !r.take("}") {
		switch t := r.peek(0); {
		case r.take(";"), r.take("extern", `"C"`):
		case r.take("{"):
			r.declarations()
		case r.take("namespace"), r.take("inline", "namespace"):
			outer := r.scope
			if name := strings.Join(r.until("{", ";"), ""); name != "" {
				r.scope += name + "::"
			}
			if r.take("{") {
				r.declarations()
			}
			r.scope = outer
		case r.take("public", ":"), r.take("private", ":"), r.take("protected", ":"):
			r.hidden = t != "public"
		case t == "using" && r.peek(2) == "=":
			name := r.peek(1)
			r.tokens = r.tokens[3:]
			r.alias(name, r.part(r.until(";")).param().Type)
		case r.take("using"):
			r.until(";")
		case r.take("template"):
			r.group()
		default:
			r.declaration()
		}
	}
}

func (r *reader) declaration() {
	start := r.tokens
	base, words := r.specifiers()
	for more := r.peek(0) != ";"; more; more = r.take(",") {
		d := r.declarator(base)
		if d.isFunction && !slices.Contains(words, "typedef") {
			if r.function(d, words, start) {
				return
			}
			continue
		}
		value := r.until(",", ";", "}")
		switch {
		case d.name == "":
		case d.isFunction:
			r.alias(d.name, &Type{Name: d.name})
		case slices.Contains(words, "typedef"):
			r.alias(d.name, d.typ)
		case r.owner != nil && !slices.Contains(words, "static"):
			r.owner.Fields = append(r.owner.Fields, Field{d.name, d.typ, r.hidden || d.reference})
		case d.typ.Const && len(value) > 1:
			r.constants[d.name] = value[1:]
		}
	}
	if len(r.tokens) == len(start) {
		r.next()
	}
}

func (r *reader) alias(name string, t *Type) {
	if record := t.Record; record != nil && (record.Name == "" || r.owner == nil && record.Spelling != record.Name) {
		if record.Name == "" {
			r.tags[" "+name], record.Spelling = record, r.scope+name
		}
		record.Name = name
	}
	named := *t
	if named.Name = r.scope + name; t.Kind != Struct && t.Kind != Enum && t.Kind != Pointer && t.Kind != Unknown {
		named.Name = t.Name // a name of the solution's own may be one that the student lacks
	}
	r.typedefs[name] = &named
}

// function reads what follows the parameters, and reports whether that was a body.
func (r *reader) function(d declarator, words, start []string) (defined bool) {
	f := &Function{Name: d.name, Scope: r.scope, Owner: r.owner, Result: d.typ.Changeable(), Vague: d.vague}
	f.Prototype = spell(lists.Without(r.since(start), func(t string) bool {
		return t == "extern" || t == "inline" || t == "explicit" || t == "virtual" || t == "static" && r.owner == nil
	}))
	oldStyle := d.vague && len(d.params) > 0 && source.IsName(r.peek(0)) && r.Language == source.C
	if oldStyle {
		r.until("{", "}")
	}
	tail := r.part(r.until("{", ";", ",", "}"))
	if slices.Contains(tail.tokens, ":") { // a constructor's initialisers, which may have braces too
		for r.until("{", ";"); r.peek(0) == "{" && r.endsInName(start); r.until("{", ";") {
			r.group()
		}
	} else if tail.until("-"); tail.take("-", ">") {
		f.Result = tail.param().Type.Changeable()
	}
	if defined = r.peek(0) == "{"; defined {
		f.File = r.file()
		f.body = " " + strings.Join(r.group(), " ") + " "
	} else if slices.Contains(r.since(start), "default") {
		f.File = r.file()
	}
	if last := len(d.path) - 1; last >= 0 {
		if f.Owner = r.tags[d.path[last]]; f.Owner == nil {
			f.Scope += strings.Join(d.path, "::") + "::"
		}
	} else if slices.Contains(words, "friend") {
		f.Owner, f.Scope = nil, ""
	}
	if d.reference && f.Result.Kind == Struct && !f.Result.IsPlain() {
		f.Result = basic("void") // the object itself, for a chain of calls
	}
	r.add(f, d, slices.Contains(words, "static"))
	return defined
}

// endsInName reports whether the brace that comes next follows a name.
func (r *reader) endsInName(from []string) bool {
	consumed := r.since(from)
	return source.IsName(consumed[len(consumed)-1])
}

// add merges a function with its other declarations.
func (r *reader) add(f *Function, d declarator, static bool) {
	f.all = d.params
	if owner := f.Owner; owner != nil {
		self := &Type{Kind: Struct, Name: owner.Spelling, Record: owner}
		switch {
		case strings.HasPrefix(f.Name, "~"):
			owner.active, owner.destroys = true, true
			return
		case r.tags[f.Name] == owner:
			f.Role, f.Name, f.Result = Constructor, owner.Name, self
		case static:
			f.Role = Static
		default:
			f.Role, f.Params = Method, []Param{{Type: PointerTo(self)}}
			owner.active = owner.active || f.Name != "operator"
		}
	}
	known := lists.Where(r.Functions, func(other *Function) bool {
		return other.Name == f.Name && other.Owner == f.Owner && other.Role < Getter && (r.Language == source.C ||
			slices.EqualFunc(other.all, f.all, func(a, b Param) bool { return a.Type.Key() == b.Type.Key() }))
	})
	for _, other := range lists.Where(known, func(*Function) bool { return f.File != "" }) {
		if other.File, other.body = f.File, f.body; r.Language == source.C {
			other.Params, other.Result, other.Vague, other.Prototype = f.all, f.Result, f.Vague, f.Prototype
			continue
		}
		own := other.Params[len(other.Params)-other.arity():]
		for i := range own {
			own[i].Name, own[i].Brackets = f.all[i].Name, own[i].Brackets || f.all[i].Brackets
		}
	}
	if len(known) > 0 || f.Name == "operator" || f.Owner != nil && (r.hidden || r.owner == nil) {
		return
	}
	for n := len(f.all); ; n-- {
		r.Functions = append(r.Functions, &Function{
			Role: f.Role, Name: f.Name, Scope: f.Scope, Owner: f.Owner, Result: f.Result, File: f.File, Vague: f.Vague,
			Prototype: f.Prototype, body: f.body, all: f.all, Params: slices.Concat(f.Params, f.all[:n]),
		})
		if n == 0 || !f.all[n-1].optional {
			return
		}
	}
}

// arity is the number of arguments between the brackets of a call.
func (f *Function) arity() int {
	if f.HasReceiver() {
		return len(f.Params) - 1
	}
	return len(f.Params)
}

// record reads what follows the word struct, class, union or enum.
func (r *reader) record(keyword string) *Type {
	scoped := keyword == "enum" && (r.take("class") || r.take("struct"))
	r.attributes()
	tag := ""
	for source.IsName(r.peek(0)) {
		if tag = r.next(); !r.take(":", ":") {
			break
		}
	}
	r.take("final")
	derived := r.peek(0) == ":"
	if derived {
		r.until("{", ";")
	}
	record := r.tags[tag]
	if tag == "" { // a file that is read again makes no new type
		ahead := r.cursor
		ahead.group()
		record = r.tags[" "+ahead.peek(0)]
	}
	if record == nil {
		record = &Record{Name: tag, Spelling: keyword + " " + tag}
		r.Records = append(r.Records, record)
	}
	if tag != "" {
		if r.tags[tag] = record; r.Language == source.CPP && (record.File == "" || r.peek(0) == "{") {
			record.Spelling = tag
			if r.peek(0) == "{" {
				record.Spelling = r.scope + tag
			}
		}
	}
	t := &Type{Kind: Struct, Name: cmp.Or(record.Spelling, keyword), Record: record}
	if r.peek(0) == "{" {
		record.File, record.Derived, record.Fields = r.file(), derived || keyword == "union", nil
		r.body(record, keyword, scoped)
	}
	if keyword == "enum" {
		t.Kind = Enum
	}
	return t
}

func (r *reader) body(record *Record, keyword string, scoped bool) {
	if keyword != "enum" {
		owner, hidden, scope := r.owner, r.hidden, r.scope
		if r.owner, r.hidden = record, keyword == "class"; r.Language == source.CPP {
			r.scope = record.Spelling + "::"
		}
		r.next()
		r.declarations()
		r.owner, r.hidden, r.scope = owner, hidden, scope
		return
	}
	scope := r.scope
	if scoped {
		scope = record.Spelling + "::"
	}
	record.Constants = []string{}
	for inside := r.part(r.group()); source.IsName(inside.peek(0)); inside.take(",") {
		name := inside.next()
		if record.Constants = append(record.Constants, scope+name); inside.take("=") {
			r.constants[name] = inside.until(",")
		}
	}
}
