package assignment_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestKeysAreThosePromised(t *testing.T) {
	keys := slices.Concat(
		testenv.Keys(assignment.ManifestName+": ", "toml", reflect.TypeFor[assignment.Manifest]()),
		testenv.Keys("faults/NAME.toml: ", "toml", reflect.TypeFor[assignment.FaultFile]()),
		testenv.Keys(assignment.EquivalentsFile+": ", "toml", reflect.TypeFor[assignment.EquivalentsList]()),
	)
	for _, mode := range compare.Modes() {
		keys = append(keys, "compare "+mode)
	}
	// A copy of a built-in assignment names these.
	for name, newKit := range builtin.Kits() {
		kit, err := newKit(nil)
		if err != nil {
			t.Fatal(err)
		}
		for generator := range kit.Generators {
			keys = append(keys, "builtin "+name+": generator "+generator)
		}
		for judge := range kit.Judges {
			keys = append(keys, "builtin "+name+": judge "+judge)
		}
	}
	testenv.Promised(t, "assignment", keys)
}
