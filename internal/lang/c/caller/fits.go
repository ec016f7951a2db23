package caller

import (
	"slices"

	"github.com/umpire/umpire/internal/lang/snippet/ccode"
)

// fits reports whether a call that is written for the solution's function means the same for the student's.
// What we do not understand is left to the compiler.
func fits(want, got *ccode.Function) bool {
	if got.Role == ccode.Static && want.Role == ccode.Method {
		return true
	}
	passes := func(a, b ccode.Param) bool { return converts(a.Type, b.Type) }
	loses := got.Result.Kind == ccode.Real && want.Result.Kind != ccode.Real
	return (want.Result.Kind == ccode.Void || converts(got.Result, want.Result) && !loses) &&
		(slices.EqualFunc(want.Params, got.Params, passes) || got.Vague && len(want.Params) == len(got.Params))
}

func isScalar(t *ccode.Type) bool { return t.IsNumber() || t.Kind == ccode.Enum }

func converts(from, to *ccode.Type) bool {
	switch {
	case from.Kind == ccode.Void || to.Kind == ccode.Void:
		return false
	case from.Kind == ccode.Unknown || to.Kind == ccode.Unknown:
		return true
	case from.Kind == ccode.Pointer && to.Kind == ccode.Pointer:
		return from.Of.Kind == ccode.Void || to.Of.Kind == ccode.Void || laidOutAlike(from.Of, to.Of)
	}
	return from.Kind == to.Kind || isScalar(from) && isScalar(to) || from.IsText() && to.Kind == ccode.String
}

func laidOutAlike(a, b *ccode.Type) bool {
	switch {
	case a.Kind == ccode.Unknown || b.Kind == ccode.Unknown:
		return true
	case a.IsNumber() && b.IsNumber():
		return a.Bits() == b.Bits() && (a.Kind == ccode.Real) == (b.Kind == ccode.Real)
	case a.Kind != b.Kind || a.Kind == ccode.Array && a.Length != b.Length && min(a.Length, b.Length) >= 0:
		return false
	}
	return a.Of == nil || laidOutAlike(a.Of, b.Of)
}

// fieldOf returns the student's field for one of the solution's, or nil. It goes by name, or
// else by place if the two structs differ in nothing but names.
func fieldOf(want, got *ccode.Record, name string) *ccode.Field {
	place := func(r *ccode.Record, name string) int {
		return slices.IndexFunc(r.Fields, func(f ccode.Field) bool { return f.Name == name && !f.Hidden })
	}
	if at := place(got, name); at >= 0 {
		return &got.Fields[at]
	}
	renamed := slices.EqualFunc(want.Fields, got.Fields, func(a, b ccode.Field) bool {
		return holdsAlike(a.Type, b.Type) && !b.Hidden && (a.Name == b.Name || place(got, a.Name) < 0)
	})
	if !renamed {
		return nil
	}
	return &got.Fields[place(want, name)]
}

// holdsAlike reports whether a field can stand for one of the solution's.
func holdsAlike(want, got *ccode.Type) bool {
	if want.IsText() && got.IsText() || isScalar(want) && isScalar(got) || got.Kind == ccode.Unknown {
		return true
	}
	return want.Kind == got.Kind && (want.Of == nil || holdsAlike(want.Of, got.Of))
}
