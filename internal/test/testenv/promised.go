package testenv

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// Promised compares names that users rely on with the list in testdata/surface/LIST.txt.
func Promised(t testing.TB, list string, names []string) {
	t.Helper()
	path := Path("testdata", "surface", list+".txt")
	content, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
	}
	listed := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, name := range listed {
		if !slices.Contains(names, name) {
			t.Errorf("%s is promised and must keep working: %s", list, name)
		}
	}
	for _, name := range names {
		if !slices.Contains(listed, name) {
			t.Errorf("if this is to be permanent, add it to %s.txt: %s", list, name)
		}
	}
}

// Keys lists the keys of a file format, by the tags of the type that stands for it, as
// lines such as "PREFIXrule.points number".
func Keys(prefix, tag string, t reflect.Type) []string {
	var keys []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get(tag), ",")
		inner, shape := field.Type, ""
		for ; inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice; inner = inner.Elem() {
			if inner.Kind() == reflect.Slice {
				shape += "list of "
			}
		}
		switch {
		case field.Anonymous && name == "":
			keys = append(keys, Keys(prefix, tag, inner)...)
		case name == "" || name == "-":
		case inner.Kind() == reflect.Struct:
			keys = append(append(keys, prefix+name+" "+shape+"struct"), Keys(prefix+name+".", tag, inner)...)
		default:
			keys = append(keys, prefix+name+" "+shape+inner.Kind().String())
		}
	}
	return keys
}
