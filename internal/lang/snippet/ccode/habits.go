package ccode

import (
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// A prototype does not say what a pointer is for. This file reads that off the solution's names and bodies.

var (
	countName = text.Pattern(`(?i)^(p_?)?(n|num)(_.*|ptr)?$|len|size|count|cnt|cap|^max`)
	sizeName  = text.Pattern(`(?i)size|cap|^max`)
	allocates = text.Pattern(` (malloc|calloc|realloc|new) `)
	releases  = text.Pattern(` (free|realloc|delete) `)
	destroyer = text.Pattern(`(?i)free|destroy|delete|release|dispose`)
	returned  = text.Pattern(` return (?:\( \w+ \) )?(\w+)(?: [+-] 1)? ;`)
)

// IsCount reports whether a name is one for a number of items.
func IsCount(name string) bool { return countName().MatchString(name) }

// IsSize reports whether a name is one for the room in an array.
func IsSize(name string) bool { return sizeName().MatchString(name) }

// Allocates reports whether the function asks for memory itself.
func (f *Function) Allocates() bool { return allocates().MatchString(f.body) }

// Releases reports whether the function may free what its arguments point to.
func (f *Function) Releases() bool { return releases().MatchString(f.body) || f.Destroys() }

// Destroys reports whether the function is there to free all of its one argument.
func (f *Function) Destroys() bool {
	return f.Role == Free && len(f.Params) == 1 && f.Result.Kind == Void && destroyer().MatchString(f.Name)
}

// PointsToOne reports whether the function only ever looks at the first item of a pointer.
func (f *Function) PointsToOne(p Param) bool {
	name := regexp.QuoteMeta(p.Name)
	switch {
	case p.Brackets || p.Type.Of.Kind == Array:
		return false
	case p.Type.Of.Kind == Struct || p.Type.Of.Kind == Pointer:
		return !strings.Contains(f.body, " "+p.Name+" [ ")
	case f.has(` ` + name + ` (\[|\+|- [^>])|\+ \+ ` + name + ` |[^*] = ` + name + ` ;`):
		return false
	}
	return f.has(`[^\w)\]] \* `+name+` |\) \* `+name+` = `) || p.Type.Of.Kind != Char && !f.has(`[(,] `+name+` [,)]`)
}

// Fills reports whether the function returns how many items it has put at the start of an array.
func (f *Function) Fills(p Param) bool {
	for _, match := range returned().FindAllStringSubmatch(f.body, -1) {
		if f.Result.Kind == Integer && f.has(strings.NewReplacer("A", regexp.QuoteMeta(p.Name), "K", match[1]).Replace(
			` A \[ (K \+ \+|\+ \+ K) \] = [^=]| A \[ K \] = [^;=]*; (K \+ [+=]|\+ \+ K)|`+
				` (K \+ \+|\+ \+ K) ; A \[ K \] = [^=]|`+
				// Or it closes a gap, and counts one less.
				` A \[ \w+ \] = A \[ \w+ \+ 1 \] ; (} )*(K - -|- - K|K - = 1|return K - 1) ;`)) {
			return true
		}
	}
	return false
}

// has remembers its answers, since each case asks again.
func (f *Function) has(pattern string) bool {
	found, ok := f.answers.Load(pattern)
	if !ok {
		found = regexp.MustCompile(pattern).MatchString(f.body)
		f.answers.Store(pattern, found)
	}
	return found == true
}

// Changes reports whether the function assigns to items of an array.
func (f *Function) Changes(p Param) bool {
	return f.has(` ` + regexp.QuoteMeta(p.Name) + ` \[ [^;]* \] = [^=]| mem(move|cpy) \( (& )?` +
		regexp.QuoteMeta(p.Name))
}

// Counter returns the parameter through which a function tells the length of the array that it returns, or -1.
func Counter(f *Function) int {
	return slices.IndexFunc(f.Params, func(p Param) bool {
		t := p.Type
		if t.Kind == Pointer && f.PointsToOne(p) {
			t = t.Of
		} else if !p.Reference {
			return false
		}
		return t.Kind == Integer && !t.Const && !f.Result.IsText() &&
			(IsCount(p.Name) || f.Allocates() && f.Result.Of.IsNumber())
	})
}
