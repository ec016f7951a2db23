package memcheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// deeds say what a line did, by the sanitizers' name for it. ACCESS stands for "reads" or "writes".
var deeds = map[string]string{
	"heap-buffer-overflow":          "ACCESS outside the bounds of an allocated block",
	"stack-buffer-overflow":         outsideLocal,
	"stack-buffer-underflow":        outsideLocal,
	"dynamic-stack-buffer-overflow": outsideLocal,
	"global-buffer-overflow":        "ACCESS outside the bounds of a global or static variable, or of a string literal",
	"use-after-poison":              "ACCESS outside the bounds of an argument",
	"heap-use-after-free":           "uses memory that was freed",
	"double-free":                   "frees memory that was already freed",
	"stack-use-after-return":        "uses a local variable of a function that has returned",
	"stack-use-after-scope":         "uses a variable or a temporary value that no longer exists",
	"bad-free":                      "frees a pointer that is not the start of an allocated block",
	"alloc-dealloc-mismatch": "releases memory in the wrong way: " +
		"malloc goes with free, new with delete, and new[] with delete[]",
	"new-delete-type-mismatch": "deletes an object through a pointer of another type, " +
		"such as a base class with no virtual destructor",
	"negative-size-param": "passes a negative size to a function that works on memory",
	"null-deref":          invalidPointer,
	"wild-addr":           invalidPointer,
	"wild-addr-read":      invalidPointer,
	"wild-jump":           invalidPointer,
	"wild-addr-write":     "writes through a pointer to memory that the program may not change",
	"unknown-crash":       "ACCESS memory that the program may not use",

	"null-pointer-use":        "uses a null pointer",
	"misaligned-pointer-use":  "uses a pointer that is invalid, or not aligned for its type",
	"out-of-bounds-index":     "uses an index that is outside its array",
	"non-positive-vla-index":  "declares an array whose length is zero or negative",
	"signed-integer-overflow": "computes a signed integer that does not fit its type",
	"integer-divide-by-zero":  "divides by zero",
	"invalid-shift-base":      "shifts left a negative number, or one whose result does not fit its type",
	"invalid-shift-exponent":  "shifts by a negative number of bits, or by too many for the type",
	"missing-return":          "has a function that ends without returning a value",

	"out-of-bounds-element": "uses an index that is outside its container",
	"empty":                 "asks an empty container for an element",
	"precondition":          "uses the standard library in a way that is undefined",
}

const (
	outsideLocal   = "ACCESS outside the bounds of a local array or variable"
	invalidPointer = "uses a pointer that leads to no valid memory"
)

// describe makes the sentence. It has nothing that could differ from one run to the next.
func describe(found []finding, placeOf func(finding) place) string {
	first := found[0]
	if first.kind == leak {
		return describeLeak(found, placeOf)
	}
	find := func(kind string) place {
		if at := slices.IndexFunc(found, func(f finding) bool { return f.kind == kind }); at >= 0 {
			return placeOf(found[at])
		}
		return place{}
	}
	deed := cmp.Or(deeds[first.kind], "does something that the language leaves undefined")
	if strings.HasSuffix(first.kind, "-param-overlap") {
		deed = "copies between pieces of memory that overlap"
	}
	deed = strings.Replace(deed, "ACCESS", []string{"reads", "writes"}[min(first.number, 1)], 1)
	at, freed := find(errorAt), find(freedAt)
	if freed.file != "" && strings.HasSuffix(deed, "freed") {
		deed += " at " + strings.TrimPrefix(freed.String(), text.Safe(at.file)+", ")
	}
	return cmp.Or(at.String(), "the program") + " " + deed
}

// describeLeak tells of the student's line that has the oldest leak, or else of all.
func describeLeak(found []finding, placeOf func(finding) place) string {
	var at place
	for _, f := range found {
		if f.kind == leak {
			at = cmp.Or(at, placeOf(f))
		}
	}
	bytes, least, where := 0, "", "of memory"
	for _, f := range found {
		if p := placeOf(f); f.kind == leak && p == at {
			bytes += int(f.number)
		} else if f.kind == moreLeaks || f.rough && p.file == "" {
			least = "at least "
		}
	}
	if at.file != "" {
		where = "allocated at " + at.String()
	}
	verb := "were"
	if bytes == 1 {
		verb = "was"
	}
	return fmt.Sprintf("%s%s %s %s never freed", least, text.Count(bytes, "byte"), where, verb)
}

func (p place) String() string {
	if p.file == "" {
		return ""
	}
	return fmt.Sprintf("%s, line %d", text.Safe(p.file), p.line)
}

// Gist returns what is alike in the sentences for errors of one sort, wherever they are.
func Gist(sentence string) string {
	if strings.HasSuffix(sentence, "never freed") {
		return leak
	}
	return particulars().ReplaceAllString(sentence, "")
}

var particulars = text.Pattern(`^(the program|.*?, line \d+) | at .*line \d+$`)
